/** What a language is given to make its sentences from. */

/** The subject of a sentence. Verbs agree with it. */
export interface Who {
  name: string;
  you: boolean;
}

/** A rank is from 2 to 14. The suits are clubs, diamonds, hearts and spades, from 0. */
export interface Face {
  rank: number;
  suit: number;
}

/** Cards in a sentence. A screen reader gets their whole names, which a language may inflect. */
export interface Cards {
  faces: Face[];
  aloud: boolean;
}

/** The values that come with a refusal. */
export type Values = Readonly<Record<string, string>>;

type Forms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

/** `courts` has the letters of the jack, the queen, the king and the ace. */
export function grammarOf(locale: string, courts: string) {
  const plurals = new Intl.PluralRules(locale);
  const lists = new Intl.ListFormat(locale);
  const index = (rank: number) => courts[rank - 11] ?? String(rank);
  return {
    /** A number with its noun in the right form. */
    count: (number: number, forms: Forms) =>
      `${number} ${forms[plurals.select(number)] ?? forms.other}`,
    list: (items: string[]) => lists.format(items),
    index,
    sign: ({ rank, suit }: Face) => `${index(rank)}${"♣♦♥♠"[suit]}`,
  };
}
