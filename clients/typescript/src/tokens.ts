/** The token in use, and the way to its successor. */
export class Tokens {
  #token: string | undefined;
  #renewal: Promise<string> | undefined;

  constructor(
    first: string | undefined,
    private readonly renew?: () => string | Promise<string>,
  ) {
    this.#token = first;
  }

  /** Calls that need a new token at the same time share one renewal. */
  async current(): Promise<string | undefined> {
    if (this.#token !== undefined || !this.renew) return this.#token;
    this.#renewal ??= Promise.resolve()
      .then(this.renew)
      .then((token) => (this.#token = token))
      .finally(() => (this.#renewal = undefined));
    return this.#renewal;
  }

  /** Drops a token that has expired, and says whether another can be had. */
  expire(token: string | undefined): boolean {
    if (!this.renew) return false;
    if (this.#token === token) this.#token = undefined;
    return true;
  }
}
