--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: refuse_change(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END $$;


--
-- Name: refuse_loss_of_entries(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_loss_of_entries() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF EXISTS (SELECT FROM gone WHERE gone.version > coalesce((SELECT version FROM archived_matches WHERE match_id = gone.match_id), 0)) THEN RAISE EXCEPTION 'entries is append-only'; END IF; RETURN NULL; END $$;


--
-- Name: refuse_loss_of_feed(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_loss_of_feed() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF EXISTS (SELECT FROM gone WHERE gone.position > coalesce((SELECT position FROM feed_horizons WHERE tenant = gone.tenant), 0)) THEN RAISE EXCEPTION 'feed is append-only'; END IF; RETURN NULL; END $$;


--
-- Name: refuse_old_node(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_old_node() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF (SELECT value::int FROM facts WHERE name = 'feature_level') > 2 THEN RAISE EXCEPTION 'the deployment has moved on to a later release. Upgrade this node' USING ERRCODE = 'cannot_connect_now'; END IF; RETURN NEW; END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: archive_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.archive_files (
    file_id bigint NOT NULL,
    name text NOT NULL,
    sha256 bytea NOT NULL,
    state text NOT NULL
);


--
-- Name: archived_matches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.archived_matches (
    file_id bigint,
    version integer NOT NULL,
    start integer,
    length integer,
    match_id bytea NOT NULL
);


--
-- Name: entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.entries (
    version integer NOT NULL,
    match_id bytea NOT NULL,
    body bytea NOT NULL,
    hash_prefix bytea NOT NULL,
    key_id text,
    signature bytea,
    annex bytea,
    nonce bytea,
    match_key bytea
);


--
-- Name: erasures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erasures (
    id_hash bytea NOT NULL,
    erased_at bigint NOT NULL,
    tenant text NOT NULL,
    pseudonym text NOT NULL,
    revoked_until bigint,
    is_done boolean NOT NULL
);


--
-- Name: expired_standings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.expired_standings (
    tenant text NOT NULL,
    player_id text NOT NULL,
    game text NOT NULL,
    played integer NOT NULL,
    won integer NOT NULL,
    lost integer NOT NULL,
    rated integer NOT NULL,
    rated_won integer DEFAULT 0 NOT NULL,
    rated_lost integer DEFAULT 0 NOT NULL,
    mu bigint NOT NULL,
    sigma bigint NOT NULL,
    rank_key bigint NOT NULL
);


--
-- Name: facts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.facts (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: feed; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feed (
    tenant text NOT NULL,
    "position" bigint NOT NULL,
    payload bytea NOT NULL
);


--
-- Name: feed_horizons; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feed_horizons (
    tenant text NOT NULL,
    "position" bigint NOT NULL
);


--
-- Name: friends; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.friends (
    tenant text NOT NULL,
    player_id text NOT NULL,
    friend_id text NOT NULL,
    state smallint NOT NULL,
    since bigint NOT NULL
);


--
-- Name: granted_entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.granted_entries (
    tenant text NOT NULL,
    hold_id text NOT NULL,
    player_id text NOT NULL,
    pool text NOT NULL,
    match_id text NOT NULL,
    expires_at bigint NOT NULL,
    state smallint NOT NULL,
    release_cause smallint NOT NULL,
    seat smallint,
    tournament_id text DEFAULT ''::text NOT NULL
);


--
-- Name: hidden_players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hidden_players (
    tenant text NOT NULL,
    player_id text NOT NULL
);


--
-- Name: history; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.history (
    tenant text NOT NULL,
    player_id text NOT NULL,
    "position" bigint NOT NULL,
    match_id bytea NOT NULL,
    mu_before bigint,
    sigma_before bigint,
    mu_after bigint,
    sigma_after bigint,
    counted bytea,
    ended_at bigint,
    beaten text
);


--
-- Name: match_incidents; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.match_incidents (
    match_id bytea NOT NULL,
    "time" bigint NOT NULL,
    serial bigint NOT NULL,
    player_id text NOT NULL,
    dropped integer NOT NULL,
    payload bytea NOT NULL,
    secret bytea
);


--
-- Name: match_reviews; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.match_reviews (
    match_id bytea NOT NULL,
    deal integer NOT NULL,
    payload bytea NOT NULL
);


--
-- Name: matches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.matches (
    match_id bytea NOT NULL,
    tenant text NOT NULL,
    game text NOT NULL,
    creator text NOT NULL,
    creator_role smallint NOT NULL,
    invite_only boolean NOT NULL,
    created_at bigint NOT NULL,
    version integer NOT NULL,
    status smallint NOT NULL,
    ending smallint NOT NULL,
    check_at bigint,
    summary bytea NOT NULL,
    archived boolean
);


--
-- Name: online_players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.online_players (
    tenant text NOT NULL,
    player_id text NOT NULL,
    node text NOT NULL
);


--
-- Name: outbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.outbox (
    id bigint NOT NULL,
    tenant text NOT NULL,
    payload bytea NOT NULL
);


--
-- Name: outbox_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: outbox_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;


--
-- Name: player_blocks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.player_blocks (
    tenant text NOT NULL,
    player_id text NOT NULL,
    blocked_id text NOT NULL
);


--
-- Name: player_reports; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.player_reports (
    tenant text NOT NULL,
    report_id text NOT NULL,
    created_at bigint NOT NULL,
    player_id text NOT NULL,
    reported_id text NOT NULL,
    match_id text NOT NULL,
    text text NOT NULL,
    reported_name text
);


--
-- Name: player_signals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.player_signals (
    match_id bytea NOT NULL,
    sent_at bigint NOT NULL,
    serial bigint NOT NULL,
    tenant text NOT NULL,
    player_id text NOT NULL,
    payload bytea NOT NULL,
    keep_until bigint NOT NULL,
    signal_id text,
    erased boolean
);


--
-- Name: players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.players (
    tenant text NOT NULL,
    player_id text NOT NULL,
    display_name text,
    suspended boolean NOT NULL,
    refresh_hash bytea,
    recovery_hash bytea,
    suspended_until bigint,
    erased boolean DEFAULT false NOT NULL,
    revoked_until bigint,
    suspension_reason text,
    seen_at bigint
);


--
-- Name: rank_marks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.rank_marks (
    tenant text NOT NULL,
    game text NOT NULL,
    rank_key bigint NOT NULL,
    after_id text NOT NULL,
    lines integer NOT NULL,
    established integer NOT NULL
);


--
-- Name: retention_holds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.retention_holds (
    match_id bytea NOT NULL,
    tenant text NOT NULL
);


--
-- Name: signing_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.signing_keys (
    key_id text NOT NULL,
    public_key bytea NOT NULL,
    added_at bigint NOT NULL
);


--
-- Name: standings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.standings (
    tenant text NOT NULL,
    player_id text NOT NULL,
    game text NOT NULL,
    played integer NOT NULL,
    won integer NOT NULL,
    lost integer NOT NULL,
    rated integer NOT NULL,
    mu bigint NOT NULL,
    sigma bigint NOT NULL,
    rank_key bigint NOT NULL,
    rated_won integer DEFAULT 0 NOT NULL,
    rated_lost integer DEFAULT 0 NOT NULL
);


--
-- Name: tags; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tags (
    tenant text NOT NULL,
    tag text NOT NULL,
    created_at bigint NOT NULL,
    match_id bytea NOT NULL,
    present boolean NOT NULL,
    is_open boolean DEFAULT true
);


--
-- Name: telegram_users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.telegram_users (
    tenant text NOT NULL,
    user_id bigint NOT NULL,
    player_id text NOT NULL
);


--
-- Name: tenants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tenants (
    tenant text NOT NULL,
    policy bytea NOT NULL
);


--
-- Name: tickets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tickets (
    tenant text NOT NULL,
    player_id text NOT NULL,
    request_id text NOT NULL,
    terms bytea NOT NULL,
    bots_after bigint,
    bot_level integer NOT NULL,
    skill bigint NOT NULL,
    queued_at bigint NOT NULL,
    node text,
    alive_until bigint NOT NULL,
    booking_id text,
    booking bytea,
    labels bytea,
    direct boolean
);


--
-- Name: tournament_players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tournament_players (
    tenant text NOT NULL,
    tournament_id text NOT NULL,
    player_id text NOT NULL,
    awaited_team bytea,
    checked_in boolean NOT NULL,
    state smallint NOT NULL,
    match_id text NOT NULL,
    has_played boolean NOT NULL,
    opponents text NOT NULL,
    free_since bigint NOT NULL,
    number integer NOT NULL,
    points integer NOT NULL,
    seed integer NOT NULL,
    round integer NOT NULL,
    final_place integer NOT NULL
);


--
-- Name: tournament_tables; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tournament_tables (
    tenant text NOT NULL,
    tournament_id text NOT NULL,
    number integer NOT NULL,
    match_id text NOT NULL,
    request_id text NOT NULL,
    stage smallint NOT NULL,
    booked_at bigint NOT NULL,
    summary bytea NOT NULL
);


--
-- Name: tournaments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tournaments (
    tenant text NOT NULL,
    tournament_id text NOT NULL,
    creator_id text NOT NULL,
    summary bytea NOT NULL,
    planned_start bigint NOT NULL,
    due_at bigint,
    revision integer NOT NULL
);


--
-- Name: uptime; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.uptime (
    period_id text NOT NULL,
    began_at bigint NOT NULL,
    ended_at bigint NOT NULL,
    node_id text,
    host text,
    release text,
    signing_keys text,
    token_keys text,
    survived_in text,
    level integer DEFAULT 2 NOT NULL,
    stopped boolean DEFAULT false NOT NULL,
    archive_id text
);


--
-- Name: vigils; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.vigils (
    match_id bytea NOT NULL,
    tenant text NOT NULL,
    version integer NOT NULL,
    untold integer NOT NULL,
    check_at bigint NOT NULL,
    longest_delay bigint
);


--
-- Name: webhooks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhooks (
    tenant text NOT NULL,
    webhook_id text NOT NULL,
    url text NOT NULL,
    types text NOT NULL,
    secret bytea NOT NULL,
    created_at bigint NOT NULL,
    created_after bigint,
    "position" bigint NOT NULL,
    moves integer NOT NULL,
    failures integer NOT NULL,
    last_error text NOT NULL,
    lease text,
    due_at bigint NOT NULL
);


--
-- Name: outbox id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0016
\.


--
-- Data for Name: archive_files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.archive_files (file_id, name, sha256, state) FROM stdin;
3253394181357145713	8f7a0a40bc8264b8/2026-12-31/2d2660c54e1d8e71.xz	\\x0bdd077868fac9bf9b9baedeafb7f97d6c49580a3e6ed747ff62b444201c3b2d	done
\.


--
-- Data for Name: archived_matches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.archived_matches (file_id, version, start, length, match_id) FROM stdin;
3253394181357145713	4	0	716	\\x0ce43c1ec83929689d29783edfc5de35
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entries (version, match_id, body, hash_prefix, key_id, signature, annex, nonce, match_key) FROM stdin;
1	\\xb9ccf8754ab1093abcf3a3e1f4a8539d	\\x9697b5183b2ccb42ff2f63b4edfd3848be73e83e3e523327adb3af70344f121f0c5f160b0122b1ad85996e26ee439eb64db886b4850aee41901164e462bf219e9eff55f041641be7ae526e64b5ae8589cb269cda740357e88d394609aaf328b5b0e5e5fb45dffe862a57c5b5fc4881769128d5ee1bccd0f807968464e78fa15ae768d46ea9844679324788baf968e8837db087b0a7fac3988b1839ec8e806c163edac372fe7a1fa2a83fa0496b2d417c934c6f0c4be94b00e5a4abd9ef6d26477c88ce38598b93281efac1cfee64ef1b344668f86aab96b831e467da0ebf3e3a9d0c62d554f76b4c9a6d01e4f5f6cf7a236e62d8675131fdb2ee3d577b92b6cce3476459ab16a2e7e4dfda05113f3be36628136d7fe7590e071465d9a5fa98061a293b9130815af6ac225a071ff1e277545041e7f8a7ce5ace2a9aa5ac4911561b7efb40e5cc228e78a81c444cb6be4a50e9d19ae45bdb29862d33954cff7031504e766dd6609ff04a93e745b619c4	\\x70276edd	\N	\N	\N	\\x281338c8e59846910d86aca5	\\x097b32bac5da2fc146aef4ae693eaa7a02b561c238cd7a906f09ea967a0f44d61abe5bd97f64133e151145f24335d02770d9dc928fb4682c91547b83b58cbe3d65dd669a
2	\\xb9ccf8754ab1093abcf3a3e1f4a8539d	\\xa5363604744afc27f3b53cd6be28892c62e5fbccc8e513e326fc2f6c93138a03b6326aa166c79beae81cdbed24ff72ec6bb6	\\x236bf746	\N	\N	\N	\\x66d75c6b545e69a5f7d0c0df	\N
3	\\xb9ccf8754ab1093abcf3a3e1f4a8539d	\\xa4806570ae57c59a27aa6c80eb59c6097387533eef47034b6b3db2d9943160b997e42cb55cde1e4a0eb29348a39fe36b32316ce23ec00323a4b18a62a230	\\x1ecf0306	\N	\N	\N	\\x0731996911b311e6028eaaf1	\N
1	\\x7459086f88d11e8dd99f4d2d900583b4	\\x6b36a87785fc684758329d177aebe4f0c79325438a373b7ee9a508c78df73a4eab023f84de131288567c50de5f81f6de5d6c6eb9008687ec032a6e45bc78cf33c2707b6e62608dc96180315d11da530323c67a1480157871a67e68fa9e07384753066c1e6f802a9a2871baac6510a73277cdf063f4d9014285e67af828425c43d4f29de51d14cc8311247d14d8b4668c2ee6f69a33a228c84184067bbcd9f243787ddb7fb9d9652140d36b50c390c4bc2c279d092fe3ff195a8bf3290ebcc5f9beda735176bdfe2a8e5f266ff459e9ea291b39bb19550bdca1b3a1b56678cd158af47471756b7cfebc2b452047bdc487ffd6aa5a2800b68a22c3b90ad60dd72d14f18faada1fd6b497c271ec82e9cb430ade4d18d93d72a1e45b7f269fe8ce463be1a229e1837f9bb1898d478b65e60fee82388930220d58858fa28296fdbbce8a2b7ecda28ef8cc3f12b252c741dbed003af72ff055b56b80a6263a1c0385806dcc95c659676516aaf83c328d19ef0fc513a410d3dd2b1972338c235cccd37d9c13a5ff93ff87e3e32452cb5f3d783292ae2c956dd98f0fee79a122ae914b81370ea8247ccb0ea1bc546dcfb620dcbcf7b76ce450b55bf95127df3b2272dc01d37eb3fa6dfde37da6f63604eb2e46e552d550d4fec0930ff4995904d2a9b03db42b51bf48ec0023e3b3436f27a23dcc0d4bfefa7894f6cacdb74b32d2fb752eabab69d4fcd2c165a603dcb8abc9a9b1ea239e0cf3fed9cade8fd935ad	\\x888cdd44	\N	\N	\\x0a10122832ccfaaab389123fe4cc41811fa512130a0d6b6f7a79722f667269656e647312023031	\\xa36b11643bc7c7f0c470d8b1	\\x097b32bac5da2fc13154e34ee2735cec6e9d49d4042d5d8696819491043d4a4cf347800ea0e7a135a7df35548e1d40832fab522cceed601a01338075d18a0fe96dc74002
2	\\x7459086f88d11e8dd99f4d2d900583b4	\\x34d34e1ffc3c3129a1af89473893a869b36306c1743ae03ca3f17718e466a09025495eb4cddd92cd82a027318e54bfeec57b	\\xfc877026	\N	\N	\N	\\x494db586c93fb5f3af65ac8a	\N
3	\\x7459086f88d11e8dd99f4d2d900583b4	\\x435358a9491f286c894feb5168ffe9c9deaef473b6bb7e223a4fcc341c0c6a1f5027bb6515fd60e6f6892f429c96a442de9bfccfc90ad376b25e6d52ad4155b34c6ae78fb6db7cc0dd4af4705164f74d902ebe8ccb3ecbce0080108cf0436937f6fa5dc804796b8edd562f8dadee313b9548171d6f79dd94c5ab1c63e4486bd1014e4e0febdd38c83ffed888a15e010beb037bea5a729ca0e26849683468	\\x72e9596b	097b32bac5da2fc1	\\x2861f53e2b8ae85b5070b0e9842f63a6b9fabe8d74cbf67aed6aec97026e8d716a3312427e85c0d29b3c3d4e81a084b5d7303d219f9b5027319d46731afe220a	\N	\\x74697e52579874b62ac23370	\N
4	\\x7459086f88d11e8dd99f4d2d900583b4	\\xe2a1108a0664560222610cdaf5ed190840486bda66ea4d9f3fb893bb5fedff3e372f2bd16b0febf245635c83633a694f8bce4db49fb8e9b12c8482e5cac9d96c1fee28a905ea593f464d90ec0ccae94467d2b0849afcd2c7	\\x255101fa	097b32bac5da2fc1	\\x3a940906f38c3a0780b128fb58ed83360772be5d4cad956395084811d6cc4ab77c608a9fc10829271aaf05fffe85aad82ae2a81dd8569f21069871d0b5d75504	\N	\\xe61caefc4bd8564916bc0dfb	\\x08a4658ddc4fe7e5f80e76c9cc7a736985f6932cc73c9c65bc7ddbfe0bae6451
1	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	\\xb411c26c020d43443b935481011e7c071be6125af0c13588dad08f996a4f191bb022540fe6b7290ca513e7c3ecd629ce2bd8f589ee30a18703313f7e2fe6b8548a9368d07d37379b5ca76f452eb5aa88780b86b1394589a9c444ac4c1529f2b023573e199d72404912fcd3940f6f570f02da98b523b7be0eba6f4b13494b0987c6d07d9fe746f2c5c80230abc651b45ec5b6af39efde56f6caff7e728b5d9bc0f7b59d2309d874df9a8215ba27b632fb5b17f022ddff56d131c351d354c009feda0f94c8d88abb02af02098cd5d94459b4ec3eadd06ec2dc51f90c5d812ee8b736a00b2e36f4ae558091b51957d277a8fe6005238caa1cb4cdb4e66a178aa2f57aab5642d420d29006359f12e318ee4ace5fb1183f2a730fd6cb23197f89e59977892ee8b47d09eaca32e9ecb263ad1f226e4c6d4d9f1490588ec6f1af8b77f864913647d0ecb714b49c8ae1a1dfe72642dc5504cf5036dfa8ad1f2a2f775dd937169024e257062ee5f2cf779845dc932ecdd0ac6ade806caedd137e534739ce8fead9dbd99ae745993602ca710a71014e501283a9af0f77f054cc520c8eb21f3506b2d8a5ad	\\x17d9ba56	\N	\N	\N	\\xfc94b311513a6ea729c5430f	\\x097b32bac5da2fc107948d5dc2b4a9373cba9663fbd4a0fa594ea5b688ff0f9796033f4e8d86317b622687cdf73c59a045bdb509099aa3c8b0148dff1894132040f2833e
2	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	\\xd3c1cd55bc9d9bc5613c8f7f157d145e6888c200f4fc5d31ce4daa680936f7959f272be25719cd901842babee8618d75409f	\\x998c1a3e	\N	\N	\N	\\xc91eafba661fbe3372524517	\N
3	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	\\xacf9676ddbcb66b968c4f5e26019df75620f9682bed84bcdcedc33cc8bdf0532e21dac161ac2b0208cedcc0f117d3e06ff90d2175e02d84e00551fb902113af681dc5abb0c4d99d4b7b1ae3439287f96844929bc27b0c632eeeba80872a938eed3f087d7749e431216a41401f21820b11f54a32bac64a73875dcc9ff2f9cced226e4a75aa3aee441cda6ea140583484e20ef311881b91932a2f42648ef82	\\xde80eecd	097b32bac5da2fc1	\\x7f16d13e05223c3ae9545d5ac68b9ad9c41871353befd3b17d088b0b6ef3e68334433223baf9712c64b0b3c6ea248cbe5c6d4e1215e7f68377f4bd3224cbb006	\N	\\xac56a14e6cf238ac958ac23f	\N
4	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	\\x74a5d7826493cf6afba779da4e76b6094ba47eb3aea0d300135d550831df3ec89ad84fd2f43e2ebe42d66a9da093ad6c8cacac91a31ffb571baac236c3314d78390a9b9e9bab5dc7de2d15e6ba8b7b82e867c0b6dd9c4d33	\\xfad89127	097b32bac5da2fc1	\\x283cf61383e145802c5b165ae5aeccc8dbbcd03621c486ce1b11e444380ba070efb41e0bccb3d41b51cf7707c81d1f64c4f924ac6da8f83ccb115510c2db7e08	\N	\\x2da3c8241a7a7801da5ceaeb	\\xb2979262f96d7db4ee973d1673c915fcdf96e71ec64f0b67712d28d7162b9f61
1	\\xc45963d35f64a2bb84fe54714d032343	\\x1070d4d7fc53bdcec90098ae2e43e063aaf07d78b6c4e8f725547d56c60f2785d20a44ee584e98491358bdd7a027830d2fc8c9de3db7b56693790e95ac1806e83a27846f20bdf8a7b7f14c00ce685c4718695c3342d9009dc246266b65984712abb00ab289cc26e1900f8a3c084935801719e6fa6be1cde5228871f976392564e3c8341cf0d20c18360501a63cfbb92f7970947022554fb57e47ce66e27e92d55cf2db0538ef04c339c0634e8b7cb758d5f6e2bb86333178db9da1d4c40895c7a8fb972d5372492413bc815a0bfa343b0f1e3cfdd0adaabacc3ae8d5492958686f0d2aa48c02336fac391c1fa1d8a1b995d7b6e832e14f48f221f5ffa1472b621f3e5c799a51b5928899a41df7438894e5ba22f86c7181d8b97d40cdbd2049fc16aed214dccc211c81e225f7c32fca595aff870ee15b8421724be3334193d2887953fa2d63d2b393dff8b2339f2bbddcdeb93ffd5f82e937661a1e47c326ac9ca62b798c2371b61532450819901ff86bfbb655dd1a1a16d335540180beafdbe9c635d8ab7dad938a22bc957688541da20e2fa05c121536d37a512161610fd235b49d574ce24e	\\x55d4b61c	\N	\N	\N	\\x9d7a14cf3b57c0d601ea71a8	\\x097b32bac5da2fc143232b718cbe100d0524797065eb230fcaabd548881f83c0b2a3e4e007b645ecc13ac0122acd7dccf78ce449e5359ef0a1ee581412bbfb4bbbe173b4
2	\\xc45963d35f64a2bb84fe54714d032343	\\x73593dbb885d48fef31bd011a0fbbd3640c0cbdf64929d8b251243bfde94d8bdc2fd6e60520841c57b8307c0241b9072e9ab69e44afddde3601419013da9e011bf3e0043fee43092fb766673c37ada9f0815234d85c67b8a5676aa84b2eb6e9f13499e3b4ccf003ba85329c17e15dd60eb3fd6e0bfda404595a44372225d7186022e9d35ed9346a66a10f316d65b0bcc7bf993bd1780d0abd6c157ccd43fa22acbd969c7e259396ad55c6bded9a7ed6af855f96129ac54b44a533f23d1f1e5355cba7ef1cb56220030011ee382a59cb3effc360f10b2b0941bdd2f8f56800ee71e9e89636b784524205584ecc157c9bfd63438b4c437f888359506776b58fc66	\\x18847b41	\N	\N	\N	\\x44bb5ddaf9eb633deedfea61	\N
3	\\xc45963d35f64a2bb84fe54714d032343	\\x7f8fb4390ad0b642baf050968714e540f5ac0427f0e077b8494c495106a6b5551bd0d16cbc8a86395a0bac184f671345e5b00cab4915d64b434855bc0cfd45545dce3215d13d0ff3b78e3700416b246e24900e4bac43aa7cbdeae375517e05cfa9f0552d622059c2a0e665faeac9b5e28ab46c49739abb952598620c75320f1c2f3e1be49090fe31fe6811cc33b3a38fa2e8993bc2c5fdc693c4f2c489145b304e0c7c511370b1bcf5d9b737bead9990a90eed8c6a1f625c348c306d27e64c9f22c075e7eb30fa5bbec4acb7a83cd3dc234a3286598f86858d9712e79e42164348a3f699e80e2ad50284577f1c948d2c9ac18a024847ff337b380477d978a639840c50635c7e2c64464e74bab2	\\xe3286bbf	097b32bac5da2fc1	\\x2d799f835e42b6903ea5e07b77dc00dc8bb2c8cc25d00beb024aadbff936cc4e0e8bb06853edd906b5308cd719cb3d8d062ac5bfe263e70c2f8bd3a7b3b2bc06	\N	\\x04046a0b1d2cf52f88fff0eb	\N
4	\\xc45963d35f64a2bb84fe54714d032343	\\x567168bcc3f79c4ec058958993aaf76fa28b56bc406e110c5ee5d3079a6b59b55cf3a22af41517e113810387b5d136d44cde585451a1c6bce0f1a08681025ed860066aabaa9e6459322e957765256ffb94d725918b812e610e93639826430836b8af81ee5c03ae1f0c4b9cca170d5a8882a46cc505b03e5ef2ea5649219577a8b45319a823361e82debf8d9ce9850e7eae7957811a1861e14f3b043e3523c8767c3985faf960cac9f1f2138b296962b46d057a3884440d	\\x28ebe90c	\N	\N	\N	\\x6e5f2ac611d21ac53863f98d	\N
5	\\xc45963d35f64a2bb84fe54714d032343	\\x6fb8032ace05db09285667a8bf653d4140c5690408756761a8c3b9314402e3ac614ed2d90c549c82fe801194374d693875a8050028de01860482bd3c8b8b81b8c216e164642f5041938eb4caabfaa7027a89d0a66e82069ddeb5311c5026d19ea39ef4a15fc854b36e8b70ea27760cb42452369822e652b7df405eb045de130d872c7eada1c1d0db5b6ab9e4d1e9c40de936eaf84482b8b109c190ddf2084f9fbb0a99e1ed598482b6f5680b218cd5d8d87f61208791641d8f30acf0f593a2b58b63e9ee8f7051c826da25073c785e3be349a2ae84eb1c184fd4650e8abcdcec12d3884be8c0da48a53b0c1979724351af73f6e3a4af6601e01844f92da351e3eeb280e43e9229a3d1f20633c1515a49aee4daec647a709b44d9c900e4b9a00fbd	\\x0b007267	097b32bac5da2fc1	\\xfe4e0484014df4a852929aa89b228576f48cf702ffc86e48e8766acebaaeca33d37ae641284e5738f115d2e5a72ed741ae1b36823bfb906f4bb5f4057439a606	\N	\\xf558a8144ed9ac6744949452	\N
1	\\x54bd302e599b76811f9564b0b599cafa	\\xbccc2aa2f475fec0fa39bb21272542f45fa7c91f7f3d14e80bde943ac0b14767025cf2a0231bd2bdcf1bdd1032808260217b40e69efb1e022a44d03549ee2b6658562006fb5687da13c48823e5575b03dd03dfcd876ca41168f30a80cbf69be09fae0d8e43065ae0f71bc391d715fc362c2e28fd1df8842880aeb536defc10b9a1828ac87134e7c8cdd3cd7190824f50d53b745980f8802d4d5965fc4a9f57abc6b0de5e3849b235319391e38f4f7883634516daa35c07974e3800a925105d2fd3eb626b5a8d3e528da76dbb0e27ff6d423a254b030d9d9172016b1d9f01f89f3cd69d6aedd2c74c3339a5beea9bafd440687d5a1045de0e2370bdafe7e9a5cc2e9421a32b33024bb9e1e9e71378fc8d1a3a63b602955e6ed2595154a93c0cd82251bfeac179ac649def405b4e5cb7798eb9c24458e2574f249e5d505f1aa0e922903b0f098dbdf4f8c3f9b86d7901ec6652a1d649438bb92e0ec5a941c4561f3c3af21050ee5e	\\x41a0f9c0	\N	\N	\\x0a104bc64b1c2688a9a13bd36dd933098cd0120d0a04636c756212056e6f727468	\\x0cc94fafd4b18734597a2a8c	\\x097b32bac5da2fc1fd1a838e8f0103f7f295609769c48cfb38f0f32fcff0469ad9de2ab73cf22c5086e7563958d7eca6e7c5badaebc5a14e0365caac64c11f70bcfa8c6a
2	\\x54bd302e599b76811f9564b0b599cafa	\\xef396704cc7f840f4db141304a5c24a7f1266280026951ad8f750c5d183a309a367f66c758a5adacd2be58edfb50101879babf67cabe1d446f6162ee265506151e73b43e73e02770c48f02142009dce993b570b31648bb36e53d527fede04781058698fa12f2e8e068781b8514d1f6c43e6c0fc589a937598459c131	\\x4359843e	\N	\N	\N	\\xc67bf1a38c18f8b39f193835	\N
3	\\x54bd302e599b76811f9564b0b599cafa	\\x353ac80a765fdfb70765f03e438660c3a71dfd328532cff4d31100350ae71e383404d5008b6b7e0d2686aa025950680331516bc9cb43a91e8cf2ffae436c7bb718f48fe7a23ab9c0500b5ec5aac81e7e288353189e8e1dc27c40f079f61d1f368357886a960bd29f7d04573a78e5bdecdd78189cd49d8f773e9a50e19a427531e894f1b7b5fc36aff8041150518750f9ee98dcb23718ac480d679e25a8402d6de1e37d339671283840d59639345646a2dc7f208c07dd35f81062ed15d5ab1e03b2baeacd	\\xb7fe6c04	097b32bac5da2fc1	\\xaf0cc7baea318d3cce8fcd88fc1aa3b96239fe0c8af161464ea4c84b94b0ac3e02f659411386d2fe32fdc83d55bae0082180ba150b0db82d52ec39d028d82609	\N	\\xfc2f4cb4e7e3c5aa846b5528	\N
4	\\x54bd302e599b76811f9564b0b599cafa	\\xe1bc1b42dd1a5bcaf84dab1c3fe875e9bb00c8014198bbfaefc7ea1234af6e6d47e47cdec69a442f7ddb15f4f2c13f0eeb320ed13e01a88af649	\\xf7655891	\N	\N	\N	\\x8add1a6dedde93fe9cd7d3ac	\N
5	\\x54bd302e599b76811f9564b0b599cafa	\\xf827063dea4ea87fdd3872acd4d248dd1249f9d89a3c26a3512cb327bab3659a6a2d17a453617a5c3e583c97fe6e4b5c42a8891b79f75d93cbbc76ab1169e4ae	\\xed9c55ce	\N	\N	\N	\\x79fc85258ab42b7778a74324	\N
6	\\x54bd302e599b76811f9564b0b599cafa	\\x7282361b26e9a5b30f075a90a5b83efd7e4aaf14b9e2b8904e477df2e1b44d68e6485a591c5d123dd659ff1ae062e7c97b2f3ccd0fa520ba8ae492ab5912e663bd6dd7e4553860e93b733b756e4eed5af8219e52fb1333f25221f464535e047625501c8676475f86	\\x47defd74	\N	\N	\N	\\x655bf853d59cb5aa20dd5120	\N
7	\\x54bd302e599b76811f9564b0b599cafa	\\x9a1edc83b412249dd2a417344b34eb8a26723105c3e9fa721a0a69ef576f9d52bc2d7392df322463ff5b82bb5ee9c611b1ab945e492fc35c34c2b170b25c	\\xb8f2309b	\N	\N	\N	\\x01b2e5e687b24676e4cc8c82	\N
8	\\x54bd302e599b76811f9564b0b599cafa	\\xb649408fac5b5892dabc5fa97a7bd5a4a0edd7c1e87e96702fae71153c7ec450b0dd9decadc611ab26976ff0d33d6f98f5bcdbef	\\x5ee64f7c	\N	\N	\N	\\x9611a563fae578e90f4959e3	\N
9	\\x54bd302e599b76811f9564b0b599cafa	\\x4cd938d26d3d229a1b35a5eb32b229a0d1e94ddaec6a0dcb6a4a49837aea1c550d49e27422f2fdc022cd751e3c101e9b5b516a0295d97144b66b8e6bc314f386397371608892cd8e3bc852b2c6bbffb1240024806867fc6be6cf14b81ca4	\\xea3defe0	\N	\N	\N	\\xdcd69c0478bcbd44198c0e3d	\N
10	\\x54bd302e599b76811f9564b0b599cafa	\\xcf8dfc92f0dd7d4f729e63bce268f9874c44ab5ad2e87835bc44a206c8dd88c950641d8e0f2d626129beea7043e603c6f2c6ff03806745928023f0e1e959	\\xa4c403e8	\N	\N	\N	\\x1ec7c3a03548ba0ef4758556	\N
11	\\x54bd302e599b76811f9564b0b599cafa	\\xc208fa7f6ccec789b49285f695aa021bc50da753cc551344b179fc6bdb80ade70db1c8d47763e74d4ff3e25a5430de8ef351b94a2afe65d19377f61e	\\xaef99f9a	\N	\N	\N	\\x573dbb200c34f71a4f50f4aa	\N
12	\\x54bd302e599b76811f9564b0b599cafa	\\x94b892c200c751899da1ee03d3f99cdc4ce15d62a35d823d4b1f77750ef4559201c9232ba04caff8aecf80ff33debd9229056d3d22ca9ed674a36566e196f4c69eacd37fcce10d35bb8d18d605ce47e62588bea565e487c5e425bcf8569148	\\x4bb68ae7	\N	\N	\N	\\x090779bd6debe38a76aae7f1	\N
13	\\x54bd302e599b76811f9564b0b599cafa	\\xb7bb9ce063984bad848e438103545226fa8bee36ba8d3b7d43a44ff84c011fd90457b02d525da9518db90ff001b89e30def5390ebec423bcdea0	\\x9f9e2e69	\N	\N	\N	\\x671045524a3f9ee4423faad3	\N
14	\\x54bd302e599b76811f9564b0b599cafa	\\x0343c9fe86b5d82df021761628b0e607d5f92f041f76c326e1b96708bed8572751a5d3d33ed176e80c62814317f7b93162d26e775f362dbe	\\xc02529f0	\N	\N	\N	\\xaf5c4fdf6ec11914ffd31759	\N
15	\\x54bd302e599b76811f9564b0b599cafa	\\x34e2c90e772b3d0d978be2f002b6d9531bb0d5d2d9b71556727e52bcafd6c69d3548b5207dc01f4e7749df0bc9028507c4cd1e8916594242181c07badfd347da21a37fa2592bdb68ce51a5e9d4503c7003f7dfc2f412f9dbcb04	\\x7a188fa9	\N	\N	\N	\\x83c71a8f7aa8cd27dfaecd47	\N
16	\\x54bd302e599b76811f9564b0b599cafa	\\x840195de9de144d513bf0bcbfdc4f6fed32e90a61dd22dde7f982080cbdf4b6fe26d99525faf0ebd328308ee5d42e82f761e952fcb332051755a	\\x9fb95b25	\N	\N	\N	\\x0e8ea02f8f69989ece595229	\N
17	\\x54bd302e599b76811f9564b0b599cafa	\\xf03c067ed6dcd26b5150f064a5752d771093ed222d0032d5ef8ef69a0ab29700ab0fd2bc6884bd83b2cae4b98b08cbf08701986675604897944fcf8056a621e7	\\x9d497972	\N	\N	\N	\\x118eb5b135483c171ea78a01	\N
18	\\x54bd302e599b76811f9564b0b599cafa	\\xc4099e7f85cb678e311137168d2c0d4dc969658e79a561e63801f2dfed82134a34ce279606aa57e278b7a0fb6ed971a6aee46db60cbc235defc9	\\xcdf65c9d	\N	\N	\N	\\x2f0cc2a32f056091e991d222	\N
19	\\x54bd302e599b76811f9564b0b599cafa	\\x31b1b007e70952da06b5ba90351a74253890ae83e3f303653d4c9ce6d8e4598951c4e373de07606f88d8dabf88d07d8a8ec58828b0bbc6f8	\\x0e59d888	\N	\N	\N	\\x147ca99f7f66a0a280aa644c	\N
20	\\x54bd302e599b76811f9564b0b599cafa	\\xe5b1dfbbdd83acf08a435d84e8f9d9d34eb43517a55e1a0522ed9933ba795f38e7a204d975dc8c7f7d4aa3061b6b74419f93f6b7bc5e93c9d6ed29a10954021beb55bf5fa2e5e61979675f8421de486c79b24b188eb8a8e993f6992a82	\\xc0ad637b	\N	\N	\N	\\xa96aea145126ea0244518ac1	\N
21	\\x54bd302e599b76811f9564b0b599cafa	\\x6331ee89fee8ccf8875d3e7ec04b9875ce45bd36b5b1a4b82491225a0bd5022d4f54069b8fecc20615bc3421a9f975bb5c321eecc373e324eec2	\\xbbecb6be	\N	\N	\N	\\x8b432da37b6d91e59cc27e13	\N
22	\\x54bd302e599b76811f9564b0b599cafa	\\xaf9286708fbed8d6cc9a568baaab587cd7d2ec890927eeea0b2c9bee28622467c860c37b9a93f7be7be12723845c52ba13708cb330afc4d1	\\xf7f0e234	\N	\N	\N	\\x8cb4e7a5f0281828e382065e	\N
23	\\x54bd302e599b76811f9564b0b599cafa	\\xc4262797d2a803b854dc1b287e847251fdf09f9bab284b9625c3dedbd14b12199fa08c9f4e1fdfbf0886b2bd5a7843e018244c6d50872084c186d20b4d107c21f0f077c1296282c12c0a6684519d925148963e12fd75a8142836	\\x3218266b	\N	\N	\N	\\x67555f10aae91ed58a8128ba	\N
24	\\x54bd302e599b76811f9564b0b599cafa	\\xb0945a74674037d9d0be64dbf4b1114e0c6752930ac61b5dfa7e9ae138e2f34f5c3ec6c6157b4909aea0e356df112dfd41d4ac4795b3e2b9ad74a6bd	\\xfd7aa305	\N	\N	\N	\\x3a60e2e1d7864fc1b536e641	\N
25	\\x54bd302e599b76811f9564b0b599cafa	\\xf423777dcd386449b75e04aae2473d6e0492bcc2ca287183f127f1cc12cfb5d637f53449eccf4c9dd8573ac34a7089fb21fe2e7f03ba4d279d8811a34db1b11c	\\x9f4da9e8	\N	\N	\N	\\x2962fd621151056bf89ffc8a	\N
26	\\x54bd302e599b76811f9564b0b599cafa	\\xf848b79193f688ebf2532799e5fa08967b81dc048b719f9b4ea3563363e7bc94b53d4538612b17860fe0a9fcb6cbe8c4efc5dcd437925bd9	\\xa85d7d15	\N	\N	\N	\\x8c52bf78e6506af07a630b9f	\N
27	\\x54bd302e599b76811f9564b0b599cafa	\\xbad0f1c9d47078c9862c802de3935841f57b285baec4ad1cc910b377933c09e512bfda284937adc2f6e7a6154bbfec6b5815c601de6f750d7e1caf86fe873ebde99aeed6ebb0732d938fb3ad1a3a4a54eb52032f767f7cc386ca5ad554a392c0d6fbc5e482	\\x2627883a	\N	\N	\N	\\xe69ff5654bc8cb1396fe234b	\N
28	\\x54bd302e599b76811f9564b0b599cafa	\\xc4e49bd97a1d110d37337c2d3e2877d1847e9db88208ad659b7b743a60fdd5b063eaf5869707c7484433c062492f784bd2e6c29ff7968d6b5141	\\xd48ef64d	\N	\N	\N	\\xeae6501d6557b20d4c457e30	\N
29	\\x54bd302e599b76811f9564b0b599cafa	\\x8dde6d7d5c9de4628ef29287d9086dbad2a7fa5ee0f0a3476ff36c1d60ecd10279767012ed6d3ae2a0e5d877719494002b96055cae66fc4b	\\x3674a8d5	\N	\N	\N	\\xe853654373078b2087d5d13d	\N
30	\\x54bd302e599b76811f9564b0b599cafa	\\x9d3344014c2c4f4a49fe20db8122c343a82d2661ddf555fef012f1e7dd64994d191326c2d7152ca510fd7068fd12d3e58f3038da018315a318f58b605cc25a2547af059f0dd445172242354c8194c60984ddf831362d54427840b165	\\xe078a300	\N	\N	\N	\\x658cd259d5e53fff7389445e	\N
31	\\x54bd302e599b76811f9564b0b599cafa	\\x11d1ca2fb2e9ef459e868e95ff74a7a1a29838dc7cfc3f922c6d04ef536e9809b1e90050d41867abfa11d15789a06b0696e062f4eb319117c562	\\x30b85922	\N	\N	\N	\\x016a82aaf0e773a9488906ca	\N
32	\\x54bd302e599b76811f9564b0b599cafa	\\xd0b2f927a5f1176f0856f7c1cd851ee663b4b55430803f9573bf988c03ccf5b5427a9be07c8209a2681581d8b12e590451f8f6c587cc8d5d	\\x2b5e679d	\N	\N	\N	\\x7467e09f16ac113969e4344e	\N
33	\\x54bd302e599b76811f9564b0b599cafa	\\x79de3b8ac931d748b75898edeb8f38a7fd49e0d119bb28895b9c3d6e49194b477972e3c7a3377b39948547c31043c1ca2ee7ad5ac30ea8d18ecddff35b809766f2b2ec93ef99820d2e956130e0	\\x08f5a25f	\N	\N	\N	\\x17263946d586f1d2cdcba624	\N
34	\\x54bd302e599b76811f9564b0b599cafa	\\xaa20f1b83e27b97dd8bf6142870759cf037f58fadf9cc4d62c1975346e72a986df7e7b8d6da1ea316d56fb466660b5aa733897d97eaca41ca658	\\x64318475	\N	\N	\N	\\x48533bd9d5e63361af4b3a82	\N
35	\\x54bd302e599b76811f9564b0b599cafa	\\xfe395124a48cf282d8ca9681625c1410712f06f937fbb95a60ed3e11f02ff661c86a0a434080e63650e14d307470845e561c06d3cbe67a37	\\xd4d6c030	\N	\N	\N	\\x0386a81db555e9d151a05c18	\N
36	\\x54bd302e599b76811f9564b0b599cafa	\\x653c3a7eb87abf6e3cff034a9a08f7b9593e15abe55a194b9839bc21397b34f4dc18e429b09babc9e7f848f1a0fb6b60cc18e3d97ae6a7cce058bca1d25f8be6f6957f5214723a96ce1fa9e3a9	\\xcbe2f5fa	\N	\N	\N	\\x842208752e6932c12e8ccf5e	\N
37	\\x54bd302e599b76811f9564b0b599cafa	\\x9750ac5b66ca642a43f3b718c3ea7a0c2dfdaec7764c107088040204dd54de519230280d9dfe748c3ad05c4fed6b8078d1997aa96d8c92e89fa9	\\x235d65b9	\N	\N	\N	\\x57b876b727e908e47c5d5627	\N
38	\\x54bd302e599b76811f9564b0b599cafa	\\xc9ebc47f84fb58bbd1e6ddc8a2e47b6f4d9dd867d2b9428a5a750b46bafe2891d0e44fc8ec28e6358bce2069101a208a0d8dda783e2b252f071e98f828fe1866	\\xecf09422	\N	\N	\N	\\x9221218afa938d35158197ac	\N
39	\\x54bd302e599b76811f9564b0b599cafa	\\x5fa72fba11ad12c214571b6422c8ca3ece630e85651f1246e3e002e89330d212f54341786194a587ec05eedd113ec387daafe4b519d6f68b2d0cee80b35a47298ee23bb571fa2806c910ec87	\\xa3ba3816	\N	\N	\N	\\x820ba25d679fe24b345e4444	\N
40	\\x54bd302e599b76811f9564b0b599cafa	\\x6d062cf0ee7d41890ce61697079078556c95cbcde860ead50008bbad32ddd372fadef41d7f845b079b3ab287779e57db4530791d37a2ddae8dce884102d6	\\xcb74d3ce	\N	\N	\N	\\xe949b5f1e35ffda97687d2c3	\N
41	\\x54bd302e599b76811f9564b0b599cafa	\\x856d8dc6f0eefa9dc073a8f52d6141748beff7ab722a0a62b8e4fe0783c314c556f58f19c578a91b34e9869c142ee120c7b299c1	\\xc115199a	\N	\N	\N	\\xa6ee505d0e10656d9c916336	\N
42	\\x54bd302e599b76811f9564b0b599cafa	\\x5ae47ac63890fd11ed075ea7cdf6b43740a7be5fc9e2ff87ddb36e715e789e3f91e5004f5b500865de783e263acfbcca2470dc1496c397743b986879f26720852ca61531413b471a92dfd79ed3eea9	\\x7a8a64c7	\N	\N	\N	\\x4a7d1d0a97d276083b35aa77	\N
43	\\x54bd302e599b76811f9564b0b599cafa	\\x0a1db95280825eeabf0d6ea25c5013ed5c1c4030743ea66ddd0900265931c5f0a41e6bcaee330f4fc095c2d2ed23a675e78a7cd42cdbe3d6bcab5a8f6100cffdf73d	\\xe8a1af67	\N	\N	\N	\\x3664b066bd4633334c29fdcb	\N
44	\\x54bd302e599b76811f9564b0b599cafa	\\x0bf3b1d8736be4bef4978cb6011879f3aade22e7d230440d3042dca1a9516ed7618911aa3159e104fc0177a7417f843a2070f524	\\x66609b1d	\N	\N	\N	\\x14ac8a84bfd71676c76cf663	\N
45	\\x54bd302e599b76811f9564b0b599cafa	\\xe0e5743d729d8d154f26022b953eb555aae7662616bfcc96001d96de6e884687e50712f4f71cf64b2f50665bfbd9043904d10fc7954fdabd91516d4edb11be67a4bc38dadbf76e45ea5578026313ecfb23acf7f283716b0f	\\xb4009344	\N	\N	\N	\\x110ad94e1ac46fc016994731	\N
46	\\x54bd302e599b76811f9564b0b599cafa	\\x6ef76d6be2a92944e86667c6aa027e2b0725a39f9ca8e5c9a37814fbaa02d4d8e1abd8d8c64c31febadff6e92f1839e34e5893418137163ea8190c88203229bbf81a	\\x2d02ab6e	\N	\N	\N	\\x7f997b1d72adb54158385e7b	\N
47	\\x54bd302e599b76811f9564b0b599cafa	\\xdcaf69f421663bbb0aaa646587065ec0a4ded1355deb09a452feb96ab4c8f996ce707a8e7841d6a1f30a11d78406ff1aab891836	\\xae7de7d3	\N	\N	\N	\\x285ef95ebc8770f794828ffc	\N
48	\\x54bd302e599b76811f9564b0b599cafa	\\x092d1ccd19c2c2dae656c394c1a1cca12d8a8c8688cc8fa5ec2dc1de6d744ce975e2533a5d714cf354b7620a01602993d0768621421611911f0fa364c4fa8f1be81a9864436e256ac00465085e3f0fcd9d	\\xe643d2df	\N	\N	\N	\\xcea13093006eef3f35fc4219	\N
49	\\x54bd302e599b76811f9564b0b599cafa	\\x91ac8f933c68710f4d0e90fc50fed59160511e0710a2d40b166983c9b045a5f2bdc562e67a559c77804fb8bee73c8aa96d1bde7afd5d4767d9d612fb10607e31	\\xf71889c4	\N	\N	\N	\\x7d55f64ac8d886c4224dc754	\N
50	\\x54bd302e599b76811f9564b0b599cafa	\\xf23b58f598dbca8de3398cdaeeaf5bd44ec37fd9f5bcc1f6557b16f1edca5110856c0c27a529a469cb5c7243b307834b69f91593	\\x0c0a161a	\N	\N	\N	\\x8ae7caf81a5b6e91f0fe7210	\N
51	\\x54bd302e599b76811f9564b0b599cafa	\\xb78625480e77290016981da1e160e09f2c24dc2a8bad953c9a2a3bd6839c4d63985ff0896f2c38fca0d55570bb279f374378aa4cd36711d04893ae48b31b0e42b94ff7b591fa67e22198ebe9cd18ad8c	\\xb0acb3f5	\N	\N	\N	\\x7a9b13b52d639126083e36ad	\N
52	\\x54bd302e599b76811f9564b0b599cafa	\\x1459a5906735acae39b0dd1ec953eb795966931a1f168d4a838d75c1d8ae7da5cccef51fb78c448116d3586cb6d4da24e27fb25f147f5626649e9fb3a8355874	\\x95d8ba6c	\N	\N	\N	\\x9a279f9aa3ec31e19b9cdad2	\N
53	\\x54bd302e599b76811f9564b0b599cafa	\\xc37759bfd8875ffcea3706d0b37a3689ef00df28ea49acce4491cba77402f6543fd880b844eb7739c5ad1b8e811aa567f96b8d0568b92850ebaa1ba7	\\x71715885	\N	\N	\N	\\xe018a25ce9d6a219e68c8e9c	\N
54	\\x54bd302e599b76811f9564b0b599cafa	\\xe04791e6621cddb161cbb93acbabed3ce2616b297ad1b9a2f7b56e12a2db3351ae503732d1648de33d17769bb6af5fdf5897c657	\\x633fac03	\N	\N	\N	\\xbc22ba662969035a607d533c	\N
55	\\x54bd302e599b76811f9564b0b599cafa	\\x3105597c5e683d962a4759c1565476150627a373d515b3745eadd11c92f7dd964506f554904d4ee0816c231d81ecc4edee68974c1d1920ba68e9ad927e8d81613537766dc26dec4dfac21e35d5163e36ecbd28814d074397	\\x69b6a219	\N	\N	\N	\\x2c2b503c771a65b77421765b	\N
56	\\x54bd302e599b76811f9564b0b599cafa	\\x9e1ed02800b61caed0a9708f331fb19baef7507ad0c757b478065618e6117a8c310c9e88de97e2d5be69903c2703b14e46b4481dc489189ef5c8360874db	\\x0e8a3281	\N	\N	\N	\\x4f2bfbd33f1ee28d5b17c911	\N
57	\\x54bd302e599b76811f9564b0b599cafa	\\xd36a9769490865b4622e808f634d54a40762e7856927b061df4610f2d6612b648cf36804a4b4e4bbc1c28972713c7ca4590b0242d85cd6fd6d20d395	\\x993e1d9e	\N	\N	\N	\\x68e10f0f8e7a80a63b7067ed	\N
58	\\x54bd302e599b76811f9564b0b599cafa	\\x1c8358908943417ddf75cb14e3b3626efe1a34dc52009750015d945c114e4a38dab690c886da299485e1e9f32262dee419f3c6d275c043d23cf9d27451ae	\\x876383f8	\N	\N	\N	\\x4b0bca4ce57083887386ac02	\N
59	\\x54bd302e599b76811f9564b0b599cafa	\\x913d5e8fc86c0b12dd57502b273feb30f952d0614eafc83b1196dee0377acb8b560240136b3c8ad4a2d138900b2aa5c4e619b04d87b2145efc78ed9ce33eba65e40adf7997c3cfd239230f4ebb1a234ed8283a8047d95e4a072fb50a2a241566b16952eb0112fdc7d16d7ee6c4a6bd4fe4b2b5efce250df99b40ea74ecf457a8e5f6abeb99d6	\\x42200aac	097b32bac5da2fc1	\\x3ec368b07847f83bb49bf7e28cd8854c1ab80f3f5e3093136d8109267c3f3b8d0589418d5df62c55b58d7c5a7928dfbb19ad9c1a51989c1c6592d966f5772104	\N	\\xe3d83fd41e1418dc4b6dcbbd	\\x996842c93b887d4aa1ffdaad93f720ee341b74be7cf88e02aa20ac7791c76968
1	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\xee24c3143b35386dccd2d0a10949d1d8b816738fa3f7458ac2d15c055de250d77cd57e254cf4fdade51cd78f2599b7bbec2f45ad84853ed3ad7023e8dab4205c20937173edf3121b9d8dd53956baf493255ce8c0eaf3e9cb7d923ad620e6b44e1cba8227f66592a77a83c76c65eb2f41c6d3a56e9ece148db314cd0edbe9843b55dba6a22194132cfed2eeb8f5550a81c9793563ea75f3c51e0cbc37cb4e30ab88191426c0e9f7235704611bb53b686fe050037204fc65d92971ab99042049cc90184afc08aa90e8773800a3839a89f7dfae3765f0b34901ceef3868dee2646bf2a2d5c4b1aac5095c4a09e024473f92c78caf69768c1ea4030d214413915075dfed729337f9923f13bd193c20b9b8fd51338bb5e09e20a9cdaf6946bd52cb558f305ec151a7dec248466f90abc18e9ab69256ba27f74d75c680dfe091cf87a4b1dd2580cc71a34b0094fe0e7b978981132f5e96e6e9825a80544a483fc34877610a5a384038e2a478	\\xb53efe23	\N	\N	\N	\\x6e4252738d0460813ab3c84b	\\x097b32bac5da2fc190232791c5bc23e6cbaa3f0458f081a767bfcf93cb08d8ac96fca1b97a311759ecbe00309cacbb28fe11bc4cd78251e65dfc03ed9c94432febb1d21f
2	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\xdc713e59a89cb2369d707982f4231f34929fe6c3cfd295a91ae89d4849b22ec2660a0eb043e16b8cb312ec0f6711f1f0c6cc1235ec2469967fef7c9d15ba563296525423994b21bc8b4cf833d2a21b1d439594243fe940feeb81fe1c226a2957c177f6232c9b274c02f9ee336d66b827f2dcd75daa4d64f90349da95	\\xc00b3b9d	\N	\N	\N	\\x45f1bed959b8f6f5ece1b146	\N
3	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\x65d3af0001b8363b784b85b7681a41d627e523d27d0aa76ff22975dc2876a6c1df9fd83e368c1952d76c7d4cf438f363f09ac225a6604dad02b2b563047f15ef48cdb9c8c56d2ea9993fa8d57d5a92e5dccc916617dcaf25519a66ca401bb277cf14dd2281050ce682358d4a193a75a91d5cd156a96c42b7b73dad23c12e5fb4b7883a689969e3d0eb5784cc035d9f215b1362b769a7cb4259b9f400586757afe4020598347d7af3707e29963c98019ad0362e431138d21e1ec6a42d9f7875b4576ede9e	\\x6a3b161b	097b32bac5da2fc1	\\xc3df2a8998b26286e8e35da1600823521a93adafaa661901cee60cc463bb55d5e8b7a691f8207073512708832ec548b27eab2790aa0fb5752d13fe685fb39d0b	\N	\\x0198cfc03e1b75c83ebdd8c5	\N
4	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\x47fde21fa18cfc91b8b09bb81e7ce0af276188b765f099164f0a85e2d0960eccfae9b190c365d64567f15320bed713ae3c6b9325d5804dd7c168e381	\\x06dd0795	\N	\N	\N	\\xbeb9870d29deaf7b4f0dc0ac	\N
5	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\x6cf3d156dce43e76830751bc31d826362657893766b8aa20a2c41486b09db809e731d40a6a0931247161ae72133c830823b39bf90780d4783122474bc5f93a4f	\\x76e644f0	\N	\N	\N	\\x4296ef24563f5281fdad6878	\N
6	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\x4e3ed6061ac4c6919cffb490fa2e544736c4391a50357312b2afbc95edc8f5578b68e6818ac1bc9befe4a359e0611821cb3c322d17697027	\\xbd3470be	\N	\N	\N	\\x5809c26764fcd56680ec4bb9	\N
7	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\x63a155f4d34d86553678e14b36d90595a39017fece4a10733ef0565cb9859d61c711c51c471ac101236ceb5cab89cff8dfc78acff768d5ed082b6a611815c7338be10cd565bcc68c383bbd1cf30d89e637206922025741dd01d8bbf3673cceefabc326c9e3	\\x18572869	\N	\N	\N	\\x2f2faa2eddabd7dca5aeeee3	\N
8	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\x71ff694cb4fe680699b109f6b2c55375ddcc4b7fad9356f623a8e980f83b3610619970c9725504f7a430a37e14b47b83f52c5e7f5a4a9d43f64c	\\xb1a3bc19	\N	\N	\N	\\x69ecc84388acc66f9d83a460	\N
9	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\xd7d1f85759ee09c01284454ac6efac0b36082f35466113a0d7be6e4dedeec1b4ee3ce72ee15f332612b82c32c4d4f98af353742f965acd796a181501efb1d8e2	\\x3fb6c48e	\N	\N	\N	\\xf169831fa375bd2623595b42	\N
10	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\xd301542f4515989e9a7ca278889b843dd98ffe7bdcb43fba5247e7c507ad3b869f97e51299adce498dab34a10bc01d413e5d360af167b0e213029d8b235a0adc750a66221cd9aa09841195d694c0fc20818214e12bcd7458d1	\\xb6427656	\N	\N	\N	\\xc5ce4c4dabdea706817e276a	\N
11	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\xfa950329c0c2b917b30bb241ae746b60365cf838d249979620968c7c0372634db99344a9ba8dade3b3cff1676e980532fcce9c4366c998cdf34f43bbd8ad	\\x27be556e	\N	\N	\N	\\x7f0cff9b2e85d06d191171c5	\N
12	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	\\x075404a0e94250ccb42d78a46452ff4b667cefcf3a3ac5ac2da60735e30aa69448115ecbf14ae783909a86b533c31e388029c05b	\\x7b283a16	\N	\N	\N	\\x5716eec5bc30af5f3a9b97c2	\N
1	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x2fa446f878c5f61e858c77fd27de2f68755e174ee0dd07e509099b0d1ed38c946d307fac6f68c3115a7a3d0efb26435a1a1474ae4474ef96a1b4fe751c12208211d39f6741fc18b33070d0dadba0b6eafe89de825f543ae51525ef800399c5a52ddb667ae20af32573d58d2dca067926f977fa8fa9423b5f41b0cdb454c0351ebee783adda0c8cfcb5e73d716a3bed3c58234e18a962c82420f367a52c4672d01a77bcc5f135f6b4f1e777ced9ca571360312f42e3ae41d13312489776c5c8c76845015097e0bb92b261a4cc6faf7f439682dbd928cfaed90e8016e0d1f5051b98b7bb49f5f7cfa5a7fe7a1e105f515cb5e41e2db6aa26b9f7abd088a267851bd8bf8e0fb470b0ff68752c22fcde46592bcd6e947284d4fc3ad645a03f3bddeff15eba7eda59e71138baf0ceb37834d5446ff823df1f4bb92e121bed1f65c64ae1ef3992c5c926765e019b64a0ae5e146a5edb41b4122f348032799f12bc1e5123298c	\\xc4218cb4	\N	\N	\\x0a10f82b2a47d33b6ac7a77482bc9ae3d12d120d0a04636c756212056e6f727468	\\x567f5c36a7b797ddec1173ac	\\x097b32bac5da2fc18d877149846fc5dbf90f117c8f38a608d017a77c64cfb3ab18b49255d5b5b2aa5fe77eed690b1a20277d7005a98d7c416f587b3329d9b3574ecde496
2	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xedfea97fd4f10e486a976769b4f9476b2bcd1cf396870d7fee8e3786c82f1bf5dd6e3e1bf99b1ac1443fb546eaeab3108f2a22e7c121db3ac745292854865e38ea8fcc575a9903939c54b7089fa7fbd11abae1246752ac73f64774d8eb77c1a18f83b3ffae80b2885131b417f2f5df7a3f8e417cb24692f91183802e	\\x1b841c7a	\N	\N	\N	\\x3a35c9c268898a059fde610e	\N
3	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x0c97cc04a317cf3135822c6c2eb374e9d62579313171ea113aee6e300c178d3388386c6f1531c416f1c859d8f41e38b6f034c20c6f1558b040306712f036b64a3d4fc92e2b8273c9db40665adb146070c2b45e4758e7da249c536fd24d0039979ee8ae8503032e194b4778d2bacc50db4c0006a6667fd2f0520cd78280418f0ccbe329eba143473c47907b3e8f4c6a8655e7169af0e744d09f85e9521bf1086aef3d2a22a4311b90cd431a14af73152275ba4737dad9d06ab7b3333cc5c83e7f325e745273e1accedb7de3e8	\\x700f51cb	097b32bac5da2fc1	\\xb0ebb94d078f4050b27de95c661f5576c6f8d2272d5c3875becfdcd9cbca19c30c5726b0b6aa24c236555559fc6d4a17ad0fe6183f1787f24a1219c7f0518308	\N	\\x5325cbe17352a6ca0afb07b1	\N
4	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x79c938f5ed34ef085682d900a32d81b2cc507d1fc899a21e144791f3778c6727d02d21c20cdf9411703c37c925b3b8659dbd175f25954ff3a7df1bea	\\xcf2dce89	\N	\N	\N	\\x076a71dfb50b99b1b0e7983e	\N
5	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xd95b08cf575a46c5f0cf2e21b82321736fcf9ee43d5c54e5db36650fe45db0e216d97f0eae8b421ce0701de8e83721bf7eb4c0ec9132544d7d6affb27d18a8cda21b4a3bef869c4095159c7150bdcaeaefd7e3ca83944fbf3b285b33ecde59b87c77ce15808b	\\x2b203133	\N	\N	\N	\\xa89a6e8a285d9f480a70f24d	\N
6	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x74ef12c6fd60ff395cb263c3eba3ff99abe448fb505ccdf499684710c4691946788aae093f179edd52f5dcf863f6d71c01eae65e0fa7ab8a0b15d19d	\\xcb3f0867	\N	\N	\N	\\x8274eb65b5a842e87667775c	\N
7	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x3057b39eafda4af6e5b1ea902f6557113b3c5b316029762b9c10b8c2f8fefe31f9c229356273e505ad1d98463cb5bf40340e27e657bf543a3aa893471fac1cbdafcc7fb659edc7e7e0e431e6efae72008f1a8407b1b72a2d34abf87fd0f1c452f0596a0b2aa5	\\x8ba5f322	\N	\N	\N	\\x6bdea9e55700b641e99341b5	\N
8	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x5d2b247f27c654e796dacdcac887d47dd477b1ec3c50841ea701f948537f71ce2ab9c256810fe7c19cbbd6fded6fb1d6a21dbd16162da0944fed3be8	\\x7db78141	\N	\N	\N	\\xca548d120c734944d868eba2	\N
9	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xa2c3309875885665fe4b7e3b271512d3a99b226c3aaeb1fb52ad5a03d68f6ad909dbcb207c1c060a72fb562d85d4ca2161b9d496f4c5ab1d09ba168d8ab8ba55d5441b25c189db147b04104664f9757c5672623e0f7d368faae8d8dface5007fb2badbd9191bfbcf	\\x13bbf270	\N	\N	\N	\\x043b40d743494729cf78b93c	\N
10	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x71712124d2873f68b5ef1e845d8c1e5e548557236c6129599a032d7915d9c6d5c5056b182c7db54e94859b9e6f857e9219ff93ba7b15e2a1a834e72840997b14	\\x7a1a5c3f	\N	\N	\N	\\x936afe2a1b17adba537c99f8	\N
11	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xde2558a9d4a9268012ba1c41b56ef02147ead740bb55fec0f0ea16e2bd94d4de78325bdf48386695180e6e7447d759e279243a77d29f816ccc25a9281f05586173040514e0fa32cb58d36993985bf978f02bc6f5b4ff157d79dc4d363ddff0dc46d32598ca81	\\xabf309ec	\N	\N	\N	\\xf2ba78ee76959c58f7ed3bbc	\N
12	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x67054b532a799abcf107a54ac86170984f0734ccdb5153441b9892c0a5dc2a2104dbab5d66cd65881ff7bfa88ca5a4ea13fdc30c94f6304d099feac354c047351fdc	\\x7d0565e4	\N	\N	\N	\\x667c0f7fcb08ce5f3114fb86	\N
13	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x5df5f30d190c2b93e32abcdfa70e2765c9bd9859f1b5fbef1f054635d815efc3794a9d2a86e0be9fdc0bde91692cf5b9b0f88db77cb174ee2e00965047570149a43ddab2ae8e67bcd6285de356fb2c4f3465281becad059d14c37282309cf51783c8ea99b225435ead6f	\\x63d59bfd	\N	\N	\N	\\xe54f929ba32eeb38912e9fe0	\N
14	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x6b599dc8afd2dd74a95a4f050e8e1ed44f963822c4a24f94159b5c5c0e3034ff5ae03dba7357de0bfd4bbe32821f9814c68d00fbe716c8c22d8ad38426fdf1739929	\\x768b20e6	\N	\N	\N	\\xdbd8daf329f32542621537b7	\N
15	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x3fc4e8e449eb13a2362a095f4889a1c259660a029422a89fb7bac9c574ef972a6cb7d224984a641e41323d5d0e583df1f09265e5e408b477261f2b865648673d4851f0f5a2e6f0ca2e76c42cb19165829b2ecf21886fa4f6a2da398587be6df2f3678d517cd53d45c31d	\\x4925b508	\N	\N	\N	\\x21c5729f0decce8b89f309ca	\N
16	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xfa9e61338eb754fb32c1f790aef4caa981523b67bf98d9edf2a954e6937916ad0a3ef13afefe7470ae958367fa1af42da3b1f19216008d00f87e20a468730619	\\xa4f661c7	\N	\N	\N	\\xae572a305b20191cf9d79121	\N
17	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xca78630cb7843a028bb654847e1ef0af37dafa036ef40ad57fc387ee8f312aa38582d37a015a539c8bf6915cd7dfc53103ef6b00cc74508b455ef6d48aafdd58eea7bbac0d6b16dc234339ec3bd67b8bd356813d7922e5c8184719d9c6825138d0206fa25a3e	\\xab811aba	\N	\N	\N	\\xe1cd46fdc87a56af0ed3917c	\N
18	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x62d31bc734c52474fe15ff63d3b8dcaa12b7edeb1424043cd471062a38d769f5d13027eda90513c53f60186375796cfcf6a320c07cb7340d62028cb575ddf922	\\x6e037c02	\N	\N	\N	\\x8231e8dd33ebdb360308b256	\N
19	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x0731bd7adacb5c1e57f63729c854348eb0d868621f58b39a7bc6407c4c20735598ef63167ce780ffec76f91190afb24d8d8cbf6b68695594ce65c26da05361ee4bcbaa29fa6b347eea92105698d4554cd89649cc93d05cb983d9e12464e10f3e	\\x4b56ccef	\N	\N	\N	\\x52c5df339bfed4fd69957557	\N
20	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xd1e45afc394814b2c40f9bc495b0726558d4409b33ef414a90ed09cb50cd0897800b5930205e5e6eb6edeae90e48873e1f5e1d123edf8d811478d411	\\xa6f4c8bb	\N	\N	\N	\\x7a1a93cc5534d82786e1cfed	\N
21	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x2ae7202505a32810d760c98cafecf732b56f082b2490a3122ae4839a1a9b7b089d4e9db400a6ed5e3a3b532904d5f332cf8196bf4d14c1c93c42520fca51eb3329792832994ac038fe600173b30a08f32749cad88442c3fb9863ab28c998ae9d2a8af1c7d1fb2c64	\\x0c900646	\N	\N	\N	\\x6cc8424046bc7563f6653355	\N
22	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xdcb62ad8d27c15c9a62a3f43b4ed14856c85f9bfa6832705b26627c22da2a4df17e55438fccb61a0df8dcf34d38c0b2703399ba97b50bef3bcab727bb1e1507c	\\x96c232fd	\N	\N	\N	\\x63ea213f91a96ef2e0a92e74	\N
23	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xc5258d38041dd941cd6c964f7058901fe653ccb568da9e24ea81db4f0fab4961cf8ee6c14a023c3cbb617551e502672ffbe7f9a85f0a49f6b2fe8ad246b36794d917aabc0a5e2600063fb7f9f34fc6139ea6ea576331880023cabbb429a304f41b6deca9ff30	\\x191d56f3	\N	\N	\N	\\x423833a886010988546caef1	\N
24	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xe85367a954d3ae6af00b9011c5879c925540cac42f43be325b5282d9351c439995ac555e16caaf43f4d174405692762d61806d7d65684558604a70cb643ce39d7890	\\xc50a1c40	\N	\N	\N	\\x357abf33464044684d088318	\N
25	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x566d6f1e707dbf478910a5358cc6949c2c38ce16a50f7ed1b0bd3c27a71b64ae4cac221d2251e1691dd28e186622bb81ab7544720e34edbd868757d5df48403107b2bf32680926055485af3224e4a70c7a49423b231ebd4dab4c7572cfc3103fd46df9e3	\\x32d9eb39	\N	\N	\N	\\xea784b6416beec6442d07325	\N
26	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xda29770d133fd90efecc5aaa4590b7abf2af53112b4cf39bcdd63a2c294316d49b61fc57ffebf735b12ce5b24932f5a3396ce1d87f1826ffebdd668f9f3b	\\x8d8064f3	\N	\N	\N	\\xa9ea9e5db3cec3ff16b94ba9	\N
27	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x1adbeb8951bc60796e6a8908590d8a7e7c02f58c830f9258788dbf7f32f750fb9aaa05d0f3d0c64c5cc5b8049a0e8f98c872eac532dc7d26ae9d3c04ee41fd093d77fbfb0e48b946bcca18a737641fb8bdb17f33	\\xeefeae16	\N	\N	\N	\\xa66dc1562a38530983d64671	\N
28	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x22c6ad4dcea8e8b5b62b39dec83c1b99e165b2f187084841bf4587cb1d3f820af03aa69a002914fd291b1433f7c89c4e6c52542d569e76aa45e1b04c	\\x9b134542	\N	\N	\N	\\x3622f71455bdbc974274ca29	\N
29	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x0a23c69002b0f39ce901477ee7e35508b7110ca265fb497d9d0baea32bc8604129243e7192411e4b106f140bfc487dfcebf0003f3b7096b6bab6a1109f9f1fc3d65afe48c12a11d20fb0b156eb2a96dc5c4f6691	\\xf8773622	\N	\N	\N	\\x81b9da338e84b38f99c5641d	\N
30	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xca71e3752df1a6d94cda4ccc0f8087f3dcd89e74ed1675210bcaa2644f716bcccdc6b318d10e2b6bcbe7a6a7827f78def4d9ca81d7a1b0103865065a2685467f	\\x784215ed	\N	\N	\N	\\x3540991699b73a711d6d2c94	\N
31	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x5dacfdee2545a3c83f2236b46804e8b8f2fc13d23f0b80ab4cb3b4bae166b4e00ca6ca39d2ce63f9d1e55aac9d7d81cc8139bea0ad7ab27095249eac06acf0db24c61ffef299fe724e3ea5d829e47ccb62f7072a02551a201b561249d37d5b32f400d05d46a624b90695c712d39de9848925eece702be519182f868d1539b932c680ca6776aa8b2712c1cc3d7025d3fc3d38533fb191a90ef31ae00a97774aef002f4f379fc57bd6fa469076688688ed974dda2712a4e695b3172bf0600736635a0d40531039d7f5	\\x7e95eb27	097b32bac5da2fc1	\\x5a07a2641f95d17ee0d1de911c0d261ea7cbed65eb42ac094ba60a0ebdb829b4118fd3952e94cae1167a9e398af4b59456460ee669cb8a7d30db83f9e29b0e07	\N	\\x9f122833327bd6da162fad11	\N
32	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x386584f7b208d07fb13510588b4840d1f4f3f9f312b2ea0e0a00e3f036185623e93dac5755765cb8a5683e95227e721f4b2e3fc72828e52085837f21368eed16	\\x4dca63b5	\N	\N	\N	\\xd7888fe37e312f6c68d5957e	\N
33	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x4054dc31e295e55dc61afbd52283c47fda2b5bd9e86d2384c885fbbce86a4b6c6739ad136034b50102845065672de67ef6b883d6d53cb793e66065defb6dc902bfb3e34f10e55af206fb3069669ea4d30fb9d002f396fd944bd3d1d6244350cf2b113efea194	\\x22bb4b61	\N	\N	\N	\\x04a791076dcf26dcbbe0ee46	\N
34	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x3dfde7e30af0e7602cd26c27c148e0d7b762dff32b254c0238eecd25cdff902d1e0936cd7c805d410456fc505ab514913dcde163ccbf9d5a38cc7742bdf9f689	\\xe6bff29d	\N	\N	\N	\\x2e252a4f44598fb4c1d49c19	\N
35	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x2b74430bd345b7034303c886df0ee8407b1e27e6913ba32fbfb3bca431c31f2ba821181cded1038706143c3b5a86e9aae58307456279583c2c2327cfaed1dee62cbbf7bd1d06ee6a3bbdf75de85c0d27fdefa08eca568264e75b2df646634382c07d8f6d18b4	\\xe11661f6	\N	\N	\N	\\xa712598380c87931607fdcc1	\N
36	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x7d12ff840e70b3247c811acffb9064d8e8d8f8e4ba2bd6301d19748f3fbb004ec84a147ceb967f932f1a95c8cf3d4d22b4f0545ee36edcd8225cc9dfe084dd72	\\x9db39df0	\N	\N	\N	\\x3e91119e866aaa4bc6ea9683	\N
37	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x0e7004b0ab653fe26fc3d67fafd63c7788efac081473ec9b90b9cafd20e6cc0c5cfe33575dd12e25d5de177047aa206a5e0ee78728bfa0a3db588ac945f3c66c8eec2dedc6132e59986522230a9ca1a9c112f6310e8aa62733764783f2cb33e2b3a49b815ff1	\\x1decb960	\N	\N	\N	\\x6eb5c67491af47f65f184d5a	\N
38	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x487a2f5377503367f642f9013ccca6ec2e66459b51902765fb8048de73ca114f349087daaded4c5f232e632db20bfd66842ae6817eb5d30c907c9eeee9b949ce	\\xd8f42d34	\N	\N	\N	\\x0ff9f1af0749cc91bf7dbc0d	\N
39	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x10b132b261b70085bff2ffb59d90c8f20d805361c41ab56b6cf0562b2226e944e57c79aff901766e551d12f759b01e1f8589d9a2c6dd6b39845cb889bdc09c1014369b33980f3421ca7c48385cd2e7336e118bfb4116e8f369ae499eda5d313cc4af8ed8ca23	\\x510bfbd8	\N	\N	\N	\\xd063cf1e080d839ed3ea69b8	\N
40	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x2c445fa6138a81dff5bb2aa4259b680d9534b29a40932898b66ae6093dad2311bfce74c96305fdbb04e44bee255d1cfc46f772d6ac66ed51e0655beb9451ee4a	\\xc855dbf1	\N	\N	\N	\\x46070a5bd92ebca56845426e	\N
41	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x7473cf3f0e574b387a7380ff2f3c2d9e2a1078c87a5a7887018aedd7c52253e277722ec84ba476b980b26b00d74d7c24734247de40d854386f42a2926630a8abc17035db469531a738d55bc1ec53c6d3b7cc1b06798696d7f2b5ce4b287cbd4e	\\xf666a9c3	\N	\N	\N	\\xd441995c39df7b14effbb53c	\N
42	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x6ed48fadf11f01bd135ba361b67d578edbe4a91a8ca7e36a1d1738db1541dab9a9fc37090192828b65653dd01e1ef8bed6b5fffd73f58a3ddde604b9	\\x10811f28	\N	\N	\N	\\x83eb7814fde3ad73a927531a	\N
43	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x0d76f98e426ebb6b32a723229a7306fd451a738c43bca130e9fa235e5e2092f22f8aa44020b4931f83ccb4430f904ca42156c8e6ff33afb634d99ba4a40ad369683068d75f9d6fff71ab0a66f6a70fa227509aa74548d11692b022767223bb63fdbb924c5b4e	\\x7db39b0a	\N	\N	\N	\\x10b726a7377a94d8905dfff5	\N
44	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xb3c39b80fb381796f7fda60809bf3fb87d8efc5581e0cf0b8603785c1bacf8c0fa0aacd8093b6d724edaf8c085e47ca5fb7eca9faf280829c38845a7	\\xcd0514d1	\N	\N	\N	\\x78e7448380399a7d60dcdbb1	\N
45	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x8d0a0a55653d1ab17b607ea3a6f58d249ee699e01c0fe26e73b82042b2328c450861487cf104f3d5daba144b2fb86b579745fc45529f14e56ed7396cea90974050bd5e0d81fd6899817e5d8c9147377f63e1a0e0ef0fd8e4b1165e5e73dae9c97f9034783cfd56e8	\\x3b18f3d6	\N	\N	\N	\\x8e90c6531a427aef73578568	\N
46	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xc7ff72956b363790e19cf1a2756b4a7cc7f6a107220e6061890a3895530b865770058d378a0cc55ce4cb2336878ee59025869b5320fd59d98dcfe35257c8cb0d	\\x88863c14	\N	\N	\N	\\xeb9c78fb84c4d18e14cad4fb	\N
47	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x7fd6356fa670472a5cd8f2c2e99b544131d2548e6b75248730b0e7afc4ebdd6691c426d90ce638a418bbdfc5021f92dd18e48148938098213d0c9bf227adf688a363f861dd20941dd28080b8fcedc88f7976af76c8eafe098b6ca66fdacccb7209ca93e96a88	\\x9da7d9d3	\N	\N	\N	\\x764f961a1fd489a6239bf4e3	\N
48	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xd06c5a67e9ed5ce3f9387414601bbd2066bec14ba719715118cc2edc0fcdb452add24450b096832a4b23bb2ff0204cc57a9087b15f2b535cd8be6d78fefd66b5	\\x253a7fe0	\N	\N	\N	\\x9c9532dccd19c5aa01a49e69	\N
49	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xf0c48ca7ca0decf1528311d20b6d5e9deb5df8d5da393fa59498cfe9178abb30a71c6b8cd93c826b3776976ec06291cad2739cbacdb07c5a70933afb1a4c639775e42a3dfe171bd46e7cc83bfc87e13022b4678fbaf6656b9a7b1f810e3c7abafad182ce5af4	\\x45352575	\N	\N	\N	\\xe2c0ccc3d74cc814d61e5d86	\N
50	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x0b9a3bf1c5aeffd0063355e2196ee5071c79a0f87641bf26ea3df772db17fc81d9b5e76537a56f4d34de656c9df7ecca0f347de3afeefd3d6bba7b06a3772643	\\xc4d84b92	\N	\N	\N	\\x95a06e1a6e3ba3409b4735bd	\N
51	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x9a97c5758ebee428dbf668c7ac20724d1d6b243cac2093a763915f02a2016c6eff727fdffa7cbd2a4063e1aad6909129c0b99348675d3d86d9c04c9a132bf68381e52bce660ccd7092e43f2f015a73e57c45c34bc96f602b1cee43a3a2e41083db1573564bbc	\\xad75f5cc	\N	\N	\N	\\xe39c2e201cfcbf23b89b6b07	\N
52	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x2896f96b7ec156d21e58a2b5f48e3eb19833e33fd54870c657cded03f8b8e641bef14561e95ac1bb5ea7ded8a524be22cc946dca17a59869018cd1d76c0dad3d	\\x77a0fc76	\N	\N	\N	\\xcc8058aeb364323815bcfaae	\N
53	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xce9ac01153a7acf600b101ba20dfebd4919f613cf22710d6c414ca98e01aaa1416c2520effa5dd8f25ee377fe2757a5cba2a4089185d12aa4e9e2d54962d57aba1f6434c70e836ddd927766398b15d5bb6c1540cc60720871d104b16bfaa4ece265865988f51	\\xce9f6aa5	\N	\N	\N	\\x3a221f9ccf8f3518544f71f1	\N
54	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x10afb183cf8eee3affc46dccc5b2dd1c3d46f572f0924d5ce6d04d4c94f3d92ced465fbdbaf44fb8135c43f744184a20e9bdea00aedb398b5374f08b321a1205	\\x9a967b16	\N	\N	\N	\\x045e4cd01d5c71bb8d7dce2c	\N
55	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xde21f5c85452d213872966772b92aeb2eda2ccd56726c94198ebd8ed0d89f93337055fedc2e77bd62ea3e608f0fa1c46617927e3e3d1844a1504f2156486dbec21cd1aa97b60bf2068fb2255b812ff6fb859831c421bbba2c1fe691358232597	\\x673e2988	\N	\N	\N	\\x95274315854d6da9233a8c08	\N
56	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xc3d951c9958fb7092828e416fd7a34bafdd1bee645dbe40773e16a26db4e298aa1ca75ae4d7bfccbc01d3b41b67dc20eef032251d681bf690257be8d	\\x24efbd45	\N	\N	\N	\\xc75b25cb12186a1bb405347b	\N
57	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xf670a85b51c702528fc582db58f0f43b14fa3a0e04fa85290ccf2858eb85380586b0c96c1defe94888f9f8d5becb9463d204b1da8783621487b4a138684c906349309daad879b83f210cf02182dc92bb90dfbd880f6a145175a847dc04be5fee9ac946a62d2a	\\xe6a0865c	\N	\N	\N	\\x9dd8418d74a6629bd5091359	\N
58	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x1a7c416a212e5581f79cfbbb5237a47d425418fe36bba23406ba2e3ad84e2226dbe94692e37134d3a95952c1b459ad8fe16dd93642cd70e6c54de892	\\x94ec36a4	\N	\N	\N	\\x49c058484e201edce03a094a	\N
59	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xe760c8955f350617a05e2ed149dd34d142bcbf1e64cc0767bfc22426b3f36a119b0b90ab3aba9563631c6949b2aa2db6ee4d4ebdfe132600494fe43fcabe7475c2c7ad5882c690a6dccebd72a7988b3cfeb8d534b399e0ab39b3437819a355bc260fa752cfa5	\\x02b9b20f	\N	\N	\N	\\x1fa55d5f4ba02f66157207b6	\N
60	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xa8ffb619546ed5be00b1466659eb721e5eb6391cff165189dd1fb22a006c1a34bbaf0b85933ecf935f10d12882fd290ab14b393a9b8927f8e88a6064	\\x937ccf42	\N	\N	\N	\\xdc04c4b05a48637a47089c1d	\N
61	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xff8284ee7a2d569724dcf98fe381292ea1b15f9c78ed2ff4d179730d17e1cd1e196b262cc4f3dec8c7b057890527446adfc53b80725d4738f9e9456bdafb4c2e7e42d3e5bddb10271fd967e7c300d52a59a6	\\x6a1b4b04	\N	\N	\N	\\xd61e65be8aac88c1646f0447	\N
62	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\xce5e66a8ba709940377c6c8e336e825dfd5ff3e1abd18f132a1aa44bf1d5e768718a91d582f24d5668fdcbb33e7ab566c5541779f1f54a92be863efb608b3ba8	\\x5dc34cf1	\N	\N	\N	\\x2ebae30b96735c3d6882a59f	\N
63	\\x07ac7698f51054fe37dacc5e75a9e1b7	\\x1c9bfe97c64b6f571561cd0456045b07bb0ecfbf12417d1bc5a57948f7b1d6791575cdc0efaad4e61742047a94de8e43ace4e085d99e0be5bac873ef18243c474b81de279d929926b273bd2c3d76a9c46510b0816646c1ed59f479c46ab3b66f426f94055ca8aa25fc0ca4759dcc1b0140bf9d3b191cf305afbe322bae6883f4b98ecf79343ecf1354132a0dacc816f90da0604dd9b5e6541eb19a378f6021ac5b81227dfb9f5707f7fda14f96f443927427	\\x743c6da0	097b32bac5da2fc1	\\x951dd4eded2f1a501f5c0f9844a958f34023effab090adb873790b1ab87dbc698a895670d8fc920c27311c7665ff2af4b2bd3c33eebcbd7a84f1309f3b8de104	\N	\\xc3757dfb28197a79bc35de2f	\\xa10fb3cdd519879e21018b1ba3aedebe5c9da150e8627042702bba49108ceb1b
1	\\x334bb2e015336fb6b138ca1f196cefde	\\xd00be22be6c3544f2ebea824e275e10e059f56b3c43af5b495816e661318509278aa2c56538f977fff10433129ffa34d1d4898c61e50b96490ee717d4ec444e2dc4cb577dbaa482591f353b3ca9e784de5ea27a7afc33a5a48318f20d2f70d80dad29b331891e78a6447354525e0388d39606d1c4d5f3c39db9e41926b782e91889ce8704c27c01f765956161785654e66e774c71a7891a323d0693c77abacd78efd964f17442c7d589eb409ff266502c1b4eb517c5ea42e97bb6cc82e63e7d25b8a7f52101e7ef8013107a50b6d73ea616433b44a033dea2722c4af6a27ba1638a19b2180a879e2b9050b60d522d170e32de27cec3c7ab08ea5fc7ca13f481d33131462dc8b735045f712ab3d0d4f5bd295bc6aa1f3e289d38a04bba659b2740a5892d19786bb506f616fe9a6bfff609c97031569eea7d88a666ad1a4b4184ac89eb6f88f397c806bf434baaffccbfeb3988c4d6ec79b18bd5edac2873a12120aa490bf2e	\\xd26e2401	\N	\N	\N	\\xa64dccf92cae7ad34c2b666f	\\x097b32bac5da2fc1bbcfba301ddaca3d0638ba8cce994bf42de6c68429ac8bab60d7e5d6643c94551833f0058f32be9e981afeb50d59783f5b7f3bf53430159520e454f6
2	\\x334bb2e015336fb6b138ca1f196cefde	\\x1081cd02401ee3845d7a1cf7c3a5aa8eb954006c4e551cd63fda642530c8690daf422ec5658fd56772eedca4bc64dc4f71836b501231ffb6402253426cdc58f84c1c692c47cb28281d6b85a1512aeedfd6d20299506587b33e321e59b0bf840e2e2837a08e402b7f87fd9c4becefbf073d94ffc2f8a1b9d62908a65d	\\x4bcdfe4e	\N	\N	\N	\\xe7aec899919d01746971cb67	\N
3	\\x334bb2e015336fb6b138ca1f196cefde	\\x609c0b2d576d4c2d0c7c1e6d403ec1daa94dc511309d2ef837d5aaaffcebeab4af37b158305f56fa377b9f1f9c5e78129a01379074c504841905da5b6ad4ab5bf707873348a0fb53fd49b3c062743dc7a95214fe9aca8e5f5b51d00b53c10646870ce51956be9df9e821334bb9ae14b3b3e3d308e30ff01e51ef0ced4f3f26d499f8136335f7aa4237f582f5f70f4c0fcabd01f89b58d22b61d03af85bf6621bc19af4190219cb7b728bdc257f5f7fb66602b60027e654e80365e40c9f3ab32b51748f41b37762d23911c2bb	\\x07f99ff8	097b32bac5da2fc1	\\xc6056366e6dfd1fdd36f3a1276a7b03290df46654d99c2c40f4fcdeca81e774233dac7c8bdec1d0c0e33f253fdaac251a7b25c1ac6f6ca151699881dfff9dd08	\N	\\x8cbe98fd51e65862cb56d734	\N
4	\\x334bb2e015336fb6b138ca1f196cefde	\\x6dcba72ed00ca27781c3c3d22d7cf68ec9a329ae9581cdddf6ef8c739a1a06972f76d2570d5396d9f74cc5552df79938c5a834102b39b415b5f90692d65a	\\x4597f21e	\N	\N	\N	\\xa6c5137b8ed6b6c143c68d08	\N
5	\\x334bb2e015336fb6b138ca1f196cefde	\\xf34861a7f8fb6a2e4eeb589d74c076c3423ec2b70a1fc96c6544a8a64d51d76c9feaa7cb27f1a3ff4daaa8b5323899f9349caef520b4cda8381cf3cc7146dde5ca83b9a7a8d656a208f5ff5ac6479fe5a1a0387da9f18c4ab718cec8a4d74ddd44336e2f2b158d1968fa	\\x9a403470	\N	\N	\N	\\xcdfd3f2a8f35681ad99b2014	\N
6	\\x334bb2e015336fb6b138ca1f196cefde	\\xebf219883ce73298b7b4e020e6def6f7cddbdd8fc85fdae16bf47e9843a7957b5a22c2285735a75638e5a189b0e242ae3f8dd86ecbaeee08793053344b2c	\\xc7daf259	\N	\N	\N	\\x4126b60bb06ce02821aab27b	\N
7	\\x334bb2e015336fb6b138ca1f196cefde	\\x5ec1cf52c30f08b2446b88e6ea92e119e1fce32c1c16e93848c5ce9097d5f7fc256307b327dadc3ce1e9386f99c97087f36273b41ba43a16303a5a8e3d729bb30b94954204da03258fc264d12cec28ceddb7e80ca6573eaca471af4ce6c29a4459a9eaff02c9d57b8bcf	\\xf69b3528	\N	\N	\N	\\x0e24ec404576c4a14324836d	\N
8	\\x334bb2e015336fb6b138ca1f196cefde	\\x7f2c1438e32b7ff9394cbab07ccf4dd42acdce7e5ed7dc1accd767193429afbd441144b18c85c027f72a7ff9554b2faccc4dcfb8c7df93844a6cfc9f	\\x9d6de32b	\N	\N	\N	\\x47d6a9c629357dd2a9e1bbfa	\N
9	\\x334bb2e015336fb6b138ca1f196cefde	\\x9b908d6b66f0e7506353f97e56f5f77d0fa3aeb40414c8168b0c4e907acfa0b1fcafa1448f3d60904ebb354ef1071ae76f792d5fb180b2c20e7d646efeedff351129af914c57376ec4e1d1fb4ba9f5fb52170e2db6956b031ebe005c4f43cee645e743cda307	\\xecfc0799	\N	\N	\N	\\x8f6d346e69253ca20606cc22	\N
10	\\x334bb2e015336fb6b138ca1f196cefde	\\xd27cdb16239610b9a8180e71c63cfb83594f299f5cf4adb1042692706f829f46e383405c59066c9cf471a6a038544d0bafe1f6d505ab5f39b76a1812	\\x88d80812	\N	\N	\N	\\x1db9a612711060b8ed2ecb2b	\N
11	\\x334bb2e015336fb6b138ca1f196cefde	\\xe46d70838708e5ee93f96955448d7e9513eb2c14dbef5334c4d61177919b244bad8f84fa52d3af79a941c3f8007c51b81d51d45f960241fe0a560181fc67275f7f22f47be62e56988d4759e7be7d3e34f3cda5e734f126a001a94469d0c4567d99585f4393a0	\\xd6b3da69	\N	\N	\N	\\x7127f88dde65e457084e2183	\N
12	\\x334bb2e015336fb6b138ca1f196cefde	\\x6cd935e14458a63104c0118b71176407fab49b0bd470827bd4135eea320ff8554091f82cd462637082d824ddb5f0ba24402b95861c75600b72e4c9d0	\\x6f677ee1	\N	\N	\N	\\x3cfd76fed491bf789dea955a	\N
1	\\xe8ed039f76828bf0b3885c62c3396edf	\\xf33375a9e9add767c2b1701fa9d32542b5a5a0102c940adf31ac8fabd5708e9e4d367633b8d6d54549d8e2d7a70b1cf29b25a22ab9d5787aa2879b0c8c2fbce5b566dc02e9d5f9c89770c4f56adff618949db6792db55d25150a07a5e47136b63858575b52a7130efc00b9a841e4217a709405d1cb78930585231db66e5a1e807b30f08f6af1c53785475dcd5117172b6188424ce378e88746b1948579f5fe25568621012f953f102089d16cf0947ff5a9524e233de6470fd392864b5bf45ded41e259e70c7819f16fd15e7016c77f452477d855c65a918211d8bb03b807b4823190f97f9ab2c39cc83139ccb18486d559eaeab0e08694f75307a534b7e988cf253e883f4d759d19b17023c4d0893e40f026ab5311d367f2829d6ac89090dd2274f9c31b91a266f3c1ec9ffa7fd330fbe814f77225fb103c63a961f257d7aec35d7aaa18a4484bfeeed3bf5bbd83deae434b9b2621a3c85f82b834c7f9709ac833	\\xaf09d707	\N	\N	\N	\\x1d8c1819dd5f5f8149e673ed	\\x097b32bac5da2fc1d961e0dd66554872b4b1bbeb853e7075ff684785438617719dd3a2bf8c2387ce3b9a427cd9cf159cd3eb58a17dae04c8f946aa6fa61a478616bc1aeb
2	\\xe8ed039f76828bf0b3885c62c3396edf	\\x16d6e034046a745225db48704a224cce8b6e6148a7bb3451d7b31cfc7cc51150f032acee116f4cf6811053dfaf2a236009492e1435f0eceb078b5f4df05086efa2f62ff8e48aa29e887b215f5699990ae54206c8f4c3984dd16ae3543fba21df4fc5d948fcf4a004848caa98a084800be1fba19a05d707bf474e1c8e	\\x7d6d7946	\N	\N	\N	\\x3598680423a47389b516e711	\N
3	\\xe8ed039f76828bf0b3885c62c3396edf	\\xc3abeb1651d5c18c8bab2ff0fae3caff0c6e3fdf0fb4ba7f868a9f686cf1a239afcb44c539c126cb1d01d496d2a20c02f891bdb24562cbcc133deeb63049c9db95ad52f511c9edf26546c60bc0c6741d1ace04b859e2a20bd7d9830e132a7a45f7684ab92ede6008fa88e9ef9b69a0cfe56027651c569592612dc7cbc0a35e5a8a6096bc8ba2c96e84dcc91cf0e9df60dcb5c1155c2b18b2b56667d2c7b46d1e936cafec55d459232a1978fe835b346f969c032d123b13aceb568b82cab0f44c98b5fa93b8ab33eb966a1993d43ca7077d82b5e78e74ba9aea2c97a9b124cf0d	\\x35208b76	097b32bac5da2fc1	\\xb67a96a505ec4e84412825a60d485b85488540c30dbc28b030bbae8124967cf2f2907d37116d9d741aa0523f75aa6d716cba466b297dfb3f9b0773b6f9167404	\N	\\xa3e210d16f96d00992c63f65	\N
4	\\xe8ed039f76828bf0b3885c62c3396edf	\\x4ace9ed53848fae49fd30f4ee9fdbf1d4b4c1ce3f62c178db8b4a594ec3de3850d56b43d1f3e45ed096c1c3d3bc0acd2a32ed2abcc9ce811726d201fc2e0e31bf2fb75b906f06a01bfeb6ad501b52875947d5da7ddc9d5102723	\\xa697146a	\N	\N	\N	\\xed59d7c46e59a9df7dc3bfc8	\N
5	\\xe8ed039f76828bf0b3885c62c3396edf	\\x6e55c67757aceda8967b441b5a4d2dddfe08fbd66fc7863d4b4bab2616a5bc553c12d95fa149814a99d06ff135e73df4ebec1854f4962cf5a583023bac48a1609b5b910b52da92b8abd77af4381f0279177f62018621067c	\\x387941c2	\N	\N	\N	\\xad8f44208228c663f9fcdf94	\N
6	\\xe8ed039f76828bf0b3885c62c3396edf	\\x3080bded120d3c239e750e36918e6621f8af30d29522adb0ed5660ff184dfe604a33671e92ba31d244937374648207d486b4f8d61ca8458db86783605287c75fdfbfe6ae3ef38fc0e0b8ec08d8cc4135f0664a3e398bbf82dd0e787909bee667adb485ba0280feb13d0727da3ac73969e559df0ca4d130a9ea5809eb81b18f3c09a6f08de63ad496	\\xd66e73f2	\N	\N	\N	\\x3ea4ced79def9a9309893a2c	\N
7	\\xe8ed039f76828bf0b3885c62c3396edf	\\x221b8bcb9030414ad4d347b0771d4a616dda1d9f01ef270589cf353880297d9f7e895cbff6f9fe92363ef739e0652eabaa22641781a6882ee02040fef2da67b0317a61571aaaa2e9c5c249a33cc2cd4adad69566d0f6	\\x2bc87249	\N	\N	\N	\\x6820eb21ff7c3d5fe6de0de4	\N
8	\\xe8ed039f76828bf0b3885c62c3396edf	\\x62f19e189585d10bae69bbccc35f5e2fb03501840eb1b0b1e08dd6ca742cf8d8d55de7bc85d4c15ab3797c69fcebddc105cad1bfa639e7b1eda6c7a54f98d5705c5ad52e93aa91c36bb8e449d6a5d50ac5a0fcdc9997104a2c5321dd	\\x7431b508	\N	\N	\N	\\xe678ea46a7e0e842c3ae1744	\N
9	\\xe8ed039f76828bf0b3885c62c3396edf	\\xa67bb497815d61e6dfa16ad6520ec985623acef0c7126d3ecc2fcd27b4c10390dd82fd89eb1a2c593573a6891d8dfc8132c38f6ec42aaafcb8a099a2206813d86e1123e455025472909e6053ceac9317c46f47b2b40b3c2419049a306953d420a5367443769aebcc5b5fad9e874d90c824e2b701776053226ea80f20d6dbf1c8ddf8f12f	\\x145707d3	\N	\N	\N	\\xd72c71a62327aed7ddd2252f	\N
1	\\x0a54d0efe004356d49d90de7e9928a0b	\\x0abde3183480ab4ec08ea26e694336c9ab465445de84da6fe3eb0a3e351232fb18dc819fc4307b850ea6a3895820fae0d703d8e5e4d08700799b42e9fd28453cc175082039a197ad08d93a9fd8d7d437d8d0d3b44eab0849ba58acc43d0463d3e68a4c8eb3d54fe2df6969a9e2713571b7346dbbe9339828ac2c90550df93ba47e1899ec35cab247cba7d02bbf2b6fd26eb25536dcc01679edb74e6a71d4b071133153cbe801adc02277136a73042e7a831840334d850913d267dd566797c5a8528fc325488d2e14eebadeeb0d85fe2101cf29ee58f20797007bed4b9d16e24ff5b6e53a5f72e7d4e55b64dfb7d6ab8574569fa512469a964d42cda9c47dbd1337528837179b1c7dd087f940848845ba64d3e0e0dc20c200a83d5aebfa5a3b91f0048b1e6fba70b8505b684695d5ab0e40b70dd5fa9329c69bf27426fb7120589d49cdd5ef07f6691411d516b1641e439ec19fa1bbf5c1b5c606a1	\\x7e1527e2	\N	\N	\N	\\x33c2ba4e2b8ebd5f18a584b3	\\x097b32bac5da2fc144b42a092c96e7719ef685ca7c067c26e4b0205abfca2849898330cea2224f81e1722c61f0c517985fbfb750b8e747114c942994bd5af882257365ea
2	\\x0a54d0efe004356d49d90de7e9928a0b	\\x64b5127dae467a177376ed68b790d1beb51d984a98d0333388e7d6af806a7570dd4344c25671367d38c1906b6023b89df0f98bfd158c6d2b115761a4ac6fae6f7212282a4511a37293afd96f06e117b0b70295a33230dac53c838597ba15997d6dd7907849b022ff3107aa53c2769ac39d7a8ff6594de7bab9cb300dd49d	\\x4797b1be	\N	\N	\N	\\xb72ff5f3ca34cb7e61ffb95f	\N
3	\\x0a54d0efe004356d49d90de7e9928a0b	\\xba3c7f504b4c3ebb7885bd99e75336028877fe3b4b96ba1573d7ea5f0d2ce179077b6acc98686ef1f8e84e2b1bdb7a1298039e465ef50160d90c43fcf7fe0911637d98d6521293966a78f437f6166c38fa354eabcf61b530cdd9981956c138740938e2e709c36f5875647c4a56516cfc39c65d5472c11e1aa3e75b85d531ff4acb120b891ce057423c9e2d4f94966e141807468c6ea41e39b44b4e2c75850481b63721ecc68b9228b1dc6913225ce6d15c4267662397e73053ab888a4107928ad616919203c01ad8061b176468c5	\\xf0e67e3b	097b32bac5da2fc1	\\x80bd727842aaf6dd66145c492659a4a160155b1e97cf3cf696706e18ca72484d4516ba4a80261b5f08a8cc4dea48affd89fd7cc74cbc158c76d3709927835d08	\N	\\x185fbdc7c547c55a32f888fc	\N
4	\\x0a54d0efe004356d49d90de7e9928a0b	\\xb0ba959801e77ccd2f2deefe1caed75c13e7b8afcf9c178a03669e6c6cc984f14db208945018a39e6e3eaa614eb9763423640cb4cf74f3	\\x88a3b1cd	\N	\N	\N	\\x86e9a49c5c11fcaaa57daa62	\N
5	\\x0a54d0efe004356d49d90de7e9928a0b	\\x75351b0f170f6c7c74d63785ccf0fa32b75e291a3354dc04aa280292cda96bb86f59c41c7a324d549fef62b9e19808eebd7fe7bcdbaba0ee0eac396b3da179bf9976	\\x12cb04ec	\N	\N	\N	\\x8ce45fd2877e89fc240f3837	\N
6	\\x0a54d0efe004356d49d90de7e9928a0b	\\xc20d94acf24901a29562a66b2904cedce9060df72fba21f0dd42fb06b605ad9fb291d7231baa19614f1e3f1f32c53dfa55ef93d3af2389cf2a4ae675c14e9793af042b5e81a7f20677fa5e7e019e0c504abfb045f5aa2c45a92f18e67bb2013d08f5ae8642dde0987345deecdd2c325a	\\x3aae8af7	\N	\N	\N	\\x7cfbafed10b4bd1343b6c422	\N
7	\\x0a54d0efe004356d49d90de7e9928a0b	\\xf458e7c7a5f59c6dc514efefeccdfe0746389e4adfc2705541a6e5cb0c8da306ba633132af0603d41a868dbc04e97dc59f5b0ccd30313d	\\xfc14056b	\N	\N	\N	\\x649f78de67ee9cdfba7ce367	\N
8	\\x0a54d0efe004356d49d90de7e9928a0b	\\x7be478cbd1a72158367e93d74c404a5c56be927007951fa2507a3964785624c663f6ceb43321672622e8afa944d7cc1e22be030b7ee1ef6cae987d575f94bca7982f	\\x0c9ff16e	\N	\N	\N	\\x49dc76d408ac60b67f340725	\N
9	\\x0a54d0efe004356d49d90de7e9928a0b	\\xa9b70a36e324c2437b824807a43efa61618f922d72dfdd06bca4484492f5478faf4f8a659df32567ea4f578ad39967a39131c851bacfbd630f7cb974be87da2d46921984cc8600afbaee0243d4c495da63f6abcc81859f7c246741c98ab359fa7bc4760d9b4a0a2e4336bf75272c5377	\\x993aae89	\N	\N	\N	\\x595d6b955e67da18b54769e8	\N
10	\\x0a54d0efe004356d49d90de7e9928a0b	\\xdf0b7ac95f6fe2898d8bd4baf8d9b24f69fc6c9347b64f3693f5b81ce1df802ef87d6b08a7ab6a6c264f31e62da21c9b7b16822590	\\x228adcd9	\N	\N	\N	\\xf8e081d9cbc936059d0c3005	\N
1	\\x14aa515b215f843b52421c1a48852738	\\x735645f2d48fcb87772348689b613532def60de1ed038528910328cb98be40cd328da6ca8a4331a2df13a50909cc1513f76a4a75ad9d90f596c83af9995b4901bc102761fea5190d8caa5cf270ecf767f21a889a53e9696bee9293ff22466342bd174078a90823b67ca29b01159d1271dbdb3095b80f0bc03d52b219648187403a81397c5d7b13083584e06c4f55517e46de490aaeb60e1dcddaec549b32160b9d0814917184f80c3a812a420d9de433970134a094c3f4be5163b6e26d4795c438a0a3a3f6f562b3e5ae006508cc54a06de89e5b0f0ce0a5181801bc3a3636debd7a044fba5372b254294c5813464fc3638e9de93b080542e21af698cd3c961be120ebb3cda44b4232c59b17c2e8a488c0cde8801d4256484ba7935901aebd9a668da6a16b1f4468675fd7e60717cea93c8457b9f7eff5cd8f540cab87feaacde2af2724d3b788a630566a4a149d8efa0b1f5d27cc679d7a160e6abd4a09e6f67fab48987c82e7f7bdcfba4d60	\\x4fe97046	\N	\N	\N	\\x628a04df9b4c5e51580b1335	\\x097b32bac5da2fc115c8850794115d7140e5315ee79b75daf17c67289d5ae503a3eafc7b71c5ecc21188bd622581ca883e413f204cabb566e80b918998d2bfa8f9959d63
2	\\x14aa515b215f843b52421c1a48852738	\\xb29aa271f06f0287fe1284cccd923ea974e0b8077baeb1a9459a880015f842a23ae037cc7b60b71ca300d0431ca890d73b09d72398a7d7c6661dc620833acf273b60b025c69893d04056932dd286ab269f8357ad7d53834929929f93b2dddf8ad7012ba539fa728591eb99485cbf92e93628cb08f69168a8b64b2bee	\\x30c40e91	\N	\N	\N	\\xce512d669a7fc4e553fc876a	\N
3	\\x14aa515b215f843b52421c1a48852738	\\x4c9b58691ba7ab2ad7fd6a8e202c859eb15ed6bf8a094cd7ce2589068592b0923ae83dd980ca904f758148b6831888094270cbb8e087115959869cf96a774bfc3a5d06e2e05dac0f28cf5fb6c2c90b0f7b5fab1e1a09237e432db11acfc369f38a5a11dde515b7ce48e978b0055b0395ce2a5af078cddc4e9ce4a8c2b4d5a9ed1eedca6d223bff2a0dd291b23f80253346e04d89447e9fd4f0eee6023f056cb44cc69133e4d53d2263721610	\\x833ab99e	097b32bac5da2fc1	\\x27228e55344c197ab78a5f1eea28d880895c875869b80cf8e596eb432df9ec26b6127492984e371e6862284c34668dbfbcf7669765657afc13467c0d920e430e	\N	\\x8394de6bd1674626b8655de4	\N
4	\\x14aa515b215f843b52421c1a48852738	\\x4b66feb4b8353872bbb7e333336a37d38a2cb39129c2a6a0c1bae2b3523edac059b0d9b78bf9c75893e7f3914e271946c4ec8f0afa987e2d95a2	\\x1e5d7bc2	\N	\N	\N	\\xb0b77b3797a3d90acc55c279	\N
5	\\x14aa515b215f843b52421c1a48852738	\\x294a86bf4e1c3a28e4a14e9cb9875f9763facde453d6d147ca56a7ae9efdf1165f637d0be61adab97c4b7e44e2f32ad23078215adb7a817a958b3ca19db37ac8094fc58c68a6dda96a0dc8f80466e237758d83cb3605aea9586c420ffe7511792a8aa3ed44decba8c972420a5d1a90627bd45c842312366a28db7d46fa5840	\\x6ec2d493	097b32bac5da2fc1	\\xd3c49a0bb622143ce68730982ae214bd5b2da0360e8abfef165f21031cd3d71547a134ece8d692121c2f2e27e29abad7c153e842ea1483039e55fe03f107c80e	\N	\\x534f49e36a5558dfece4cf4c	\\xceead3269562d45e14d36439f4df74d2fa455609851deb44b68dd65dad47ab7c
6	\\x14aa515b215f843b52421c1a48852738	\\x92d332658585b68e650d71e7f7a1f05f5efda9efc12a24ab8cb161693e9bb51e1c11f37817fa0bc62e32ad794198e8671b2052c8a214583466	\\xc63b62b9	097b32bac5da2fc1	\\xce55ced374b0d27cb358b23b4e763281495498452375d22075bdae80e375cb7d5574c931e300a2ad71a005fec1ae42df8cd46e18ca9163d6dc1233c61326fd03	\N	\\xd0aba944e2a525de475560a1	\N
1	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x44e256c750661d212bef6e7d0bece7b020c5b955b9c883ee9e9318e6b19985f13f9ca18e9b7b27d1c899b956e3a99f7c9f4a929d08e133306cd1131705fb4536993e617434ee1f8c63a609a9be868f1f837c15d1db4733e7d538df3631acc53ee6ecd4854df5c2fea68ac875a81a2ddbdcdab8b3b566a6850549e564598758e63f6f66879434ea195b4a2341001b9b6115beab82ff79f7f3dadef8ad0d4d399bd436fc33183fc584148f1be740b29be0d251ce74ea618ba835a911c0847d6848448ef9319c72a8e81d25e73be85248e01ec92a0d62d834219076426908b6cd486fdbb41ab2170ba7e5ecc27b9041d0f0f9fcae25863687e58dc9f8d4e233a0588622e7b57aad97e75176ca715bb9ba4640d837d3c637888ad50e3cafbe2b4f644240430437c22a83a8e3e5042933549a45183355a2735733a174a9229427a85ff1e60e73c7eefe0106b289bc2a9853254f	\\xa9948994	\N	\N	\N	\\x62b78b7443cea8b8f6c9e6e4	\\x097b32bac5da2fc1c8d66f955d5891c503dbae4d2ba0be50fbf8ea7e7b1bcd255f2540c0b9232291b48ed59b3b2f4310fe124b5ee3c38c1d55e11a3ea43c57cca8fb496a
2	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x432f642a77b60d6d546f92fd39292c5c4ea76679d334a1592462f39ea2b8c681e35580592bef7903d8796fb02687b4d72222fe519635f8a4982feb0164a6ec785a51ff6f49013521927395b14939d26b2e245c8705e939ccb8f675aef1500faffbfe329aa2dbd3915a94e5c4911607466f8623dad71254a6caeec107	\\x71313031	\N	\N	\N	\\xf08df413db76feda50ee97b2	\N
3	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xc441910554f2958aedde32eded90d4222f916c06a373209764ed36efb4a30745d2a04c74fbd434314da2eaabe73bcb8378c45c7713a807e155372091471f7a6dda09f0f7568ce325822d18cf2b6fe8a233701848a4e5a7957833300e6a8c5a28305ba0ca1ed057e3254f96b16ebfc63de233d2fa2251809df627515eb009d522df3dda40a7e07a0746c16df7290c586c8d24e87e92436db655fb43719e145f3bcd4b19d5a1d3c6163545cceddbee95a81d9e00e863a79a7993e00f8e436538777c0a	\\xc2c9de92	097b32bac5da2fc1	\\xad71bc85d375140e247b45aaf4b1d6affc21eafcf7865553fdd83edef3c4e35d479a19beed2ab9f179298a6effc0b89f7fd60a815a91100a60aea0046b2bac0e	\N	\\xf740f6edc57e1b2f59db0047	\N
4	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x39e67be28f45a39bdf1ae93529e28adad9ab75947e2e91b796f83f0f8d719c1a0c75a71ccfdd505fde6b0141ad4bb0159312a905b2dd6732ae1eb70f9ee5	\\xe4ef0d2f	\N	\N	\N	\\xea2730ea056f060d4478d87d	\N
5	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x03c5a1702f707cb2f705bba2c86d8a58ab64f04127d1d08a4ad01643994f103dbdc1f6a0be7833e2e1e3aef2a9df75588a26ec636113ecaaaa17571fa770	\\x59d5579a	\N	\N	\N	\\xf67c9c12c1fd38fbc7f5ce43	\N
6	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x32e2d90645bcded944b12ac2f6d089ff6ea553c21710a71089fcf1725a51358084efba4c22878261980a9dc7c941406171eee78df9138aef77b160a6ad62bfd3	\\x22c4168e	\N	\N	\N	\\x550b100d7efb9bbf15c0b797	\N
7	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x158ae89aeba7dd41fe20a05977799d3dedd04dae44cb0ac75166ae3150ec86b378cd2903a007a5a27b48323798e39fa9c8bcd84d3516556e515379b522c4d4ed	\\xe77d9795	\N	\N	\N	\\xe509167bf89eae977ddc375b	\N
8	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xb5a3107b68cea8d229b41ef5c4322d1d11800f4e91e071c3cfc4826b19ebceb36e1d3f08b0f04278ec89e24625a5964282db045e8505cee0ac08f786a6dbb8dd8d57f383af8c72b987115783d60c5a0d5d34a09ced18b1046c900e06e624de761a0ab265985f5e62f3495fb3	\\xbade0cb3	\N	\N	\N	\\x1a45760ab2a1266745a7c8df	\N
9	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x415d4b8aed7e0e0d937fcd299b5cb2e597b84aab0dbbe9bab4ab92325ef1669a0feccc571c37dc6f4e94401f29dfe4ef9307e8c6ff728833541a72ac0739	\\x191e74c4	\N	\N	\N	\\xcbd6686c997c4bdc47333400	\N
10	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x8f18294f2d03b70b5d32672c2b5ef5a0bd6552ef9d83262a783201b66195d37e1000427f5e711f69988f3cd94458c9d8edd7965433fd69311f453b6a17d8	\\x2e0d7b43	\N	\N	\N	\\x235070cd50817eb1922ca138	\N
11	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x586b0f8baacd842026aff0aba4afa3d4c1b1821fac66b8bd305f45b1b973b1eb43dc3c017c8e6db8d01ca4714eeeffa85210ef9a89ef044f9f206afb041abe2c	\\x6b661f8e	\N	\N	\N	\\x41fe6fd774b1fba7d63f70e6	\N
12	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x9c647706d12e273a17297bdc6627d2c023e761181916551ddeb433cc515d1702cfe37cb657b76029f708356764809902826035933946b0b8	\\xa759a5a1	\N	\N	\N	\\xd43a2e5f80084a8508bfe49b	\N
13	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x0f1a2cde4129f419b7d9132da948c00eb2a2633c91b6017381bde87bbd23f2d1317466a8c172f5fd3171fda005ef1ff5fcfc8b49a57cdc233f97e5257f8020f488f4176ba3429d52da0128a5777f35703cacc2a98d74d28c002856cf137b9f2ab2aa419d	\\x27880039	\N	\N	\N	\\x7ba336de8ad7c8c20462c2b1	\N
14	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xd8b58827a0b6fa5bdced74b73d65c9567dfc862e903bab78870b8b5b54ab211ba982f8302b1cebf3f8f143aa48c773ed67663378e269eea3e17b	\\x8f1c7200	\N	\N	\N	\\xd7c2c96f820cf3b268e28f73	\N
15	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x56ce8cdc08e8546463888da4e0f6118ae498bfcbe798ed89f4ec0eb43e2f75c5c554dcbcf0253f8313be034fe6f052d11c2dcacd20d96a92	\\xfa9c4242	\N	\N	\N	\\xb13151f97312f4b5167f7734	\N
16	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x32fafb60369e823b8769c0668f32c471d406cc9889e1c2f60267d6c424bea5d7158f06d2cbf21b2019f10fd7a1d4fae7a55233e7f3975db33d922ccf4a057282904c6c955288c711ad38e245ffb3400a0d24faa7830aed8d1d53	\\x02292ac0	\N	\N	\N	\\x049770977af1c459ea2533b4	\N
17	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x444eb07f5411e8f6e20cf8426edd539c02b9aa3bfa49c411912e6130a53dad8fb3e071e4e7584c20642ac89c6115402604d103627c4546633bd8	\\x53b4dc5a	\N	\N	\N	\\x0b3ef604d4d9f4e1d83b2bda	\N
18	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x976eec22251dfd688b05d207eb2d22312fa5c335377f876ce0b60b84031b31b1735b8f644ee832c123bbc348a9dc9c1dd84124901f23b126	\\x879ceed0	\N	\N	\N	\\xf970d8cb26dc957a0e5e1093	\N
19	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xc50a586b84d34d617d55ffc9a6a208a0e083b8c65e2ca2973b4054bd7909997e30e4fc00391d24fa42f7c452042a21618726edf7cef7c6d36637439eb4d1142641124ff8ae49f34038b18a4f6fe530895373aa2e6cc7b82b0c0b	\\x2e3a319a	\N	\N	\N	\\x00ac94f08706143471a4865d	\N
20	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xa41e86e8ffa2a853964226dcccc627b855250eca72ae67ee8f66c6b04152bd9e82bf6f735b60c321c2be75d64f361b006f836818cccb3cc961ef	\\x3603a607	\N	\N	\N	\\xa726ab378f036690a02ae4f5	\N
21	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xfac55cf45683ec57cd29f279fb33977f42d63e6e98c4745e353cf8746ac53dbc97e1cc647f75efb9fe8bb1fcb72b940d78b1f4dd588032706a53b8e28b8344fa	\\xb71d8ea1	\N	\N	\N	\\xb2b8354d915a5cff8cf39f70	\N
22	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x491fd72894a25b7ee63e40370f06a358a8e6a4fbc53218e71c90d5dd2c7b7b9cff15ad394d59f17ef3ca79e03abbd906bae97673	\\xdb4a7d4d	\N	\N	\N	\\x9973558380f2252b0a909d89	\N
23	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xec657b8e950f503b117f1c2d85f21afa3cb1e6790817d4ade7c17610389c63f938e037684c15f4b8fc46d5bfcf71f5f5d8a326c2fbeb1833281c60d81f7f3c63f2577728b091a09a16f398db00f159ab	\\xd62978dd	\N	\N	\N	\\x9364992f7a90e2cb6235c9e3	\N
24	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x954138dd119cf4762fc6bb73a609a1022fcdb28d27b7e3fc94a48abe5bd59c339aac9bbdbafdd0a25d7c8d98f1467c88211af1a569ff949c4850c6464283	\\xe60912ca	\N	\N	\N	\\xb5ed36690572211f5c703cf4	\N
25	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xe9c624fd49efed8da5e9aa9fbed66d58b3702baa37e345b09553b245724ccd9093100c6ec93f24701a5e1e2e6f8089f7cda3e8ba	\\x97612cff	\N	\N	\N	\\x8a1be614a697c079985c929f	\N
26	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xf45926004a50943e6093e99b4b51418ff7174c04a3745f4bfd7e5aa5a6dadaad8b7b2b79e53d0c60cf94fadb5442d3bed1fca986e8ed8e3f645bb45ae2ba3bde07ed3f68f394dd660fddbe570d7d2d	\\x5ee780a7	\N	\N	\N	\\x4ce963947099306b24625d50	\N
27	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x532a9e339698faf7f8c04f5fe68bea5be1984d96984f41814a245b9f54cab280688c39b517441d96ecc5abeb00146477c0e7f88d504b30e25b811eff2b32	\\xf021a879	\N	\N	\N	\\x8afc2c256b95b15dab1d7132	\N
28	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x27af5cea80a5426905a75ff8eb0ccbbca8696fc528a60dcfe8e7f9d551c6366102d5a32ef04c734c377b09931ac794d8d00a4e296e1058029c1c69c4	\\x60b5b874	\N	\N	\N	\\x188163ec081979c58d210e36	\N
29	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x1e4f96c5830748e4f266721a45c94dbb1b81c3a9fdb03f29270467067ca42aee3ca5329762df79074802c5ebc81939469c878f8c5b94923ce78abe02e1922e1856bec179f2b83da9f0aa8222de9813d0	\\x8aeac906	\N	\N	\N	\\x9b77c9c2c82dd4b83e6b5b23	\N
30	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x3ab86a517679dda58d3887b46421fd40c210cd482c5ae90505c23ffc58d506effe7b1222b17014e8b0405c08ad6112ea4c3c4bc4a7f3828f2809	\\x506bdb6b	\N	\N	\N	\\xc84f140d3e25870ab27c3c25	\N
31	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x00f026c73c4924e012245b6f7e3dc2b96e0d5ea5c14946f6f01b961ef0e618082c16fe756d6a4bd7db10d825dfe6328880d00f1235026302f406f314cbe43e1e	\\xc201ed1b	\N	\N	\N	\\xbc8fce9df9c6c22c65272d81	\N
32	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x1856abcf895e7acc3a8b941539c8a95f5b7540ccec694cc9f59b0512df32522d3db934273af876b9fa4207611a67cf0461205f43bbb0b2cb76b747431a8dd94a5a3a8d738b1d577e0e271f17	\\x0be4b73f	\N	\N	\N	\\xb405a1d963ea4fa4ec165fdd	\N
33	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x4211eb47a896f1b623619624e09cef84daebc6ca827e5a1bbe6f498349b7da73ca4eee51841e3793decbb7cb42f6c7d835951d7612ccd6c8657fb841d6f0b2f4	\\x77f26cfe	\N	\N	\N	\\x83ae57fcf2a5aeee06c53235	\N
34	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x8db520af8ab5eb2408f85862fe80bc11dcef73194a74779f6315079f8959c2263c0d8d7fd6879b5465b9438c0df708db8bfca5a520ce145f281167927c2e	\\xa5c01fc4	\N	\N	\N	\\x665125aa1f37ca35d4fc1280	\N
35	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xe6261155bb66f09bdf8ff783834590592ef9ac0fde79e1fd4493b1f238dfe688a1a0d2372f9bf450ed28560da717e9f085cd782608f7ec8f	\\x96885936	\N	\N	\N	\\x95103e4b03a73a8e02a3c29e	\N
36	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x7c40d9162c03fbb3e9dd4cf04b78beefc02e7ae537c2ad79f0825d32970b59c840030106e9f603981efff7012e6e85a967520caa86692e49701f9bed3dbb7c1b848641819eb351a4985e8f6b015c4caef763a480c05c1215ee9cb51f	\\x69c2e4a7	\N	\N	\N	\\xc55531f7be4fe273ea3704d7	\N
37	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x61dd0e295cdaf9066e1d1463556a6100297ddc7c879d0730026047b74150798e6ffa7fbf770f98911f4b07625f2da93e1f491d3f62ee5817ecac	\\x6bf7f96f	\N	\N	\N	\\xb1ddc5e5fc0568bcdedf3606	\N
38	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x596022fb585fd69f804afb206f730e38de13e3ce6f530b92a281a96c9e781ecad4367a2047503eca600a9eee9da237b96a5f135f70c061ed	\\x0e9e064d	\N	\N	\N	\\xeac190dd8cd743b742bf1ef6	\N
39	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x970dad7a9c8f0481ba2bd56c7860989bb2855574b00948ebb3819e38919b1d8434c76a4ae77b77b8234213f779d7095480bcefd3f1649e4949bf5ff5d454dbf2f900f758f5e29060e825720a16da3e0eb79e5ad4627eaa6b0810	\\x0dd80b97	\N	\N	\N	\\xfe3f33c72e0db0fcb943020d	\N
40	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xdcd58618e34a6f82f73294e3e494ed68e0dbd26be23e6053bc3147026bdd8611d932165fbdaac2366f310d863be6a8144ea16aed15afe5a057ec	\\x8d36efae	\N	\N	\N	\\x6a43d211ab47215171e850a3	\N
41	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xe056474b862fda7afe9b8a28d7545e1c457dcf82105e76b472b36c81055a0089d7198716e3304fc9c720b508eb3dbd258e0db96a64fdff27	\\x30f79178	\N	\N	\N	\\xe5f245ea74e5de53666f31b6	\N
42	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x9818ed8b25da08ceab848d020a660b8966b9c34a4abd6f4dcde15eec335fd57ef70bf742441ee033e9a11b21725b1bdc15876f4c5c8926986d14dff00306bbc2a36c3b58ecf4145d5a1633bed5605f516e47b98e25715b109412	\\x409254fd	\N	\N	\N	\\x0135121929340173efc33903	\N
43	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x8b4869e36fd95be729882012a260e04e05e5f1ef70f74e63b4db9bf51bbf3d15a903395d751589711227c0b4218ce9f2aa21a4a5513d786f0307b1de	\\x82b266cc	\N	\N	\N	\\x31d8504edac3dbb4bece0c6c	\N
44	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xb019ef81f7a5f22410f0e37bf7398279bed1f9f80e4d5a1aaf26b9644550c4f90678fd2b5b3da6d3bcaa244e036232c2f3518d71bfcc4ed5	\\xd5c27829	\N	\N	\N	\\x67d65a194cc76e4b04152491	\N
45	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xd0d561f7cd39d6acc550d663ae1edf78c816e565dac689ceb585951373225d6e8011104aa9b6eaf4321e64f9e2e4a837faa11daf1d3f90b251aad41cfbaa0a21b2b648b0949ebb5a6f1ebfca750c404694b2e5a86421748eb4a3416bed	\\x3823d96f	\N	\N	\N	\\xc043567c09f90d430265a596	\N
46	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xe433fa80501b5ede9f1a2bd2ffefb927bd9bb6e0f604dab9bea0f90c1eac845c2972716188b805b8e36df13b2b7583a86bd0999ac86a7d9d059b	\\x173b3d1c	\N	\N	\N	\\x737c960924f7a614fdba3cd9	\N
47	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x764c08f159796ce9f0d597961dbfdab0633a73ee373549824de5faf1e72fe04f414e877e2af71941649d257ef88c1ced69a0538bdba81497a6721c2a2e4a7589	\\x01d1aa2f	\N	\N	\N	\\xabd6a5a6f2c05d0c485e88b1	\N
48	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x1b6bba379cdbfc33c61a51ef8a5343ccda2ddf49551339663dcf7b71f394ab2265f2f65f11df3f0c3f97c51d6d275bf815f26518a600de0e71483210	\\x5ccc4e64	\N	\N	\N	\\x6ed8320d3e0ddb08d1574929	\N
49	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x632769b0e55f84b61d99078333ff4655a6573dd6c74d8ce87d1070c0d31e1c6289ce25e5e7d618a22a3ef674b1246f58d9af54d2e6dc8901a28e8fbe5c41665c	\\x3426f082	\N	\N	\N	\\xd30df10366c56cadf9dd84ac	\N
50	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x34d78eb09a6d9c66710963ac9aaad0b5f238bd00eb81cdd6334b64010681630e8450b3e32e28b06cf1ad9b7edb1cb644f03580e090742981	\\x0f428961	\N	\N	\N	\\x6d7f01c4f86a75c48ca5b644	\N
51	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xa39bb5de1003aac41626d32fecab55e913604d502157f742be43904f14ff9e9ac28f13b30d8bf968c32c47b5defb26b6f09f109a4e02df14520a0c44c178d40710acf0dd49b0efacd85cf4d6c2b54a3c44ff84dc0c9287e8	\\xbdab2b0b	\N	\N	\N	\\x5df31ed20d0a8dae2cff7030	\N
52	\\x7fb8a3047b4327cd32b2469ed30a771f	\\xf50e7bd360b5c68a831504a8ea69cbe752f70861f17c60264982062cd903c095eccf9ff58e2d8d18ba3eda78a34aa1999fc83858dc04e402efd8	\\xf512aacc	\N	\N	\N	\\xe6e44baf419dfffecd3267ac	\N
53	\\x7fb8a3047b4327cd32b2469ed30a771f	\\x7474df4fa397481ba1c08a50a3509bde4ca959e257202cb9ff8fb5a6815c7467e9287353833b8b31ab37780e33714507ebbb4c9395ff065689180563ad91eb6b82d27a35f67af7a3c5f483d0c84a50e6ebc1e381d7cac3b50978938f0c0b59ccf7dab2704542d2187d537e82ec0b25c1f265c847a25ad43ea07160e79821b0ea712705116de6	\\xe4544e73	097b32bac5da2fc1	\\xb9e149aa9849826cab880aa97b87b68ecb677901582c4d2ffb1af43bd2303086b3adfd17b45c33bed8e4a32cabc93fc676c3fff668b3ea4e25f6802c9f157e08	\N	\\x7a1bfb6ee58fc9fd2cbda4c8	\\xf1866321b8732384083c926bc0b953ce54c17710c970ed44c8b40b2eedd1c2a2
1	\\x9db0532b63283b13651917b98646052a	\\xf906f1042084976276c8b7257d98da8df97a633e01322695650f878fdb403051b40de416232bc500ea4e035e1e9d5bdbff21aa9552feda7f50f70cdecb948ea9ac94a7fa914b36953683f5a7610d57d0ac4472d8bbc27880470f9c1b88300c1e9ad893a9a2adcef58e1c2c162bd572637900cb84cf34a2ba282202e74d087617aa5d7d2614fe92a1ba103e07ec3c27a9556c02bd6dbd0f29f3d3b3a946f5b2fbe70c6b1441833666f43994397ed4a2703141588f50782161bd3f5cbeab712d4e1629cb03a4d2b27b251a8eb5c896103a0fdbbfc42d36a8b80856885109a3a9ef91d30980abe75f76cc8f17458fcebe7c74184f2548d4be2596bd57d764d64449b4502e3b4231c753f01754d2007b961bc05c7de5bacc4efd6673b415bf52bee83f869d4352751d5cf849ff248aea8fc8e1735e0efb3ae8b46a1c2e099aff5d939475e8cd1d1522b4b453430e69a7a02680aaa4437618337672f59436b420782a1b	\\x32388a3e	\N	\N	\N	\\x174899c9110bf62110e34684	\\x097b32bac5da2fc170614fd15de9198424868ecb4e93a96e05520888f08bdc7e1b352cf96fabab96836a3599bfd4aa77eff0283e51c23dfecac6b91dc285aaa68ce9cdd5
2	\\x9db0532b63283b13651917b98646052a	\\xec70341c41306e7417cfa30893b7b9e985bb44924b536af92d2ed5b65e08051f1dc17d38b01ec6a52bd167ae5ae32a65c5be1ec8c8181ce4ac86ceaa3b9843f9544173735d4ebd1a3fc9fe701195911aa80e4cf7cbd1d28177b096b609b63fa20d37b7763a63760489f9cb7155e4aa190beda5df617ee8516300c240181c	\\x2a5384de	\N	\N	\N	\\x512a33281c22732d0913e29e	\N
3	\\x9db0532b63283b13651917b98646052a	\\xfd7d77a145602b32c51043c3d057ebca64ebb69a17ff341d0351baf45d1d7068766d9d98c7221517ed6a0a2dad0196f280a54a26c296f71909de8522b56ab7ee5126d6a4b5941c8c9a6e848f6b8b0a6628ad95622e1b9a4914b7113168a2b0829e29a04e3566c1f90525b9315105c6f9c60adf30d9c2f026ad8f54fe016e3b45cf737af427957baaab6bc9add99d51ecde431a1a2ed0386e8c555c0e7047484940d4e82a1c28dab9d701cb34a36c4ec9ca626173d21928f43e7433b31624939941dd8f0e8f0642ef179d1fc3a90ca2dd	\\x4f7f17e0	097b32bac5da2fc1	\\x937643477a3e018c4dc1c2b610521263f3f90fcaa84fca54299b90a2974e179f77636fc646d31f6b1838d8cd80a7da8b8c91ae99d8f4f87bed439411c7825301	\N	\\x35ced791209c7283718e56ee	\N
4	\\x9db0532b63283b13651917b98646052a	\\x5cbf222e80e33d658e6b56902e5a8189695a0ca96a50620682f9410fe16c38a35b9ce01749ddba443e3528e0606458d3eebbbcd45fa59fac00cf295bb7f6cfdf	\\xd78f994f	\N	\N	\N	\\xb26e5b1c88bfccef7424a520	\N
5	\\x9db0532b63283b13651917b98646052a	\\x3bc1f79b062ba08f85fa5b524dedcc53285e3f436ae4f2e9b5e17de53daf899143249cf11fbf4c5badc72b9234968d27719b1ddad5	\\x46acf9ae	\N	\N	\N	\\x4cd29a1525ed5751fa6432e6	\N
6	\\x9db0532b63283b13651917b98646052a	\\xb3a7c8240b8ebe4488e84a0aebb793f6c7554c672e4792077e9d4520e6f3fb7d3792c5c72f3409d06db803e0188fe7863c458ed4ffd31e1170d497414fa4e5c8f4c6081446743c74d2bf5b23599eb430c85cf809ad425d2c72edd7d13cef2759942ac8099d5f699e30	\\x8b9a8bcd	\N	\N	\N	\\xc914d10cdd4e9b4b3f8ddb5d	\N
7	\\x9db0532b63283b13651917b98646052a	\\x8edecb79c87e2bce45c68b82cce0dfbb053e6b1e58214db4a5ad3a0f86051d6405dae9008019385422a02de93ff64e513f31abcdfd7c53	\\xd3aea332	\N	\N	\N	\\x4aa9d3450d0b69783a29e373	\N
8	\\x9db0532b63283b13651917b98646052a	\\xb1f0cc8dd8e1a619abb1523db10a4010591b81bd7610c22bd8591ddbc2cd684b3a9978add3c134ccc9c3c75c870de7d3d347691173bbbd06ffe0a344c6b5884e400f	\\x968c9003	\N	\N	\N	\\x48874bfebef063227523a987	\N
9	\\x9db0532b63283b13651917b98646052a	\\x214ed37c46e1114603489712fdc24482e5a7949f7aca6475c25b156d4ab222a44aa3befeedfdccfa649f475a98004a69402f93095d454ed1dc9b7bed85f297cf99cb99f7b123fbbdd2d3aa36c6955f0544eb47f50d1b85f7684d9525a356c756e5ed1f4157301f18bad4ea5b1d5f7f41bed8	\\x0dd1f245	\N	\N	\N	\\xc2761ad40d6a37175d119bf6	\N
1	\\xf2f485e16e55ffface405ad409e0add0	\\x3a2b5a9bf825bbbc1648941401b458d2e03dd45abfe1d5526d1078142f96698774148dc0c009db7895fb839eae8d35b8f79c898086a6c1e144f4a179958c56cb39afb5509c13aae832b78537003d45b362fd4c3328368542243bc82aab3ef7c8c55848b8c6b71d39c9bc0e30730ebc6fa922bd96d94d28ddfc8c439406b2fbb92cec1a06e4d99867b18b2bddf616b8bd9b6963a6969037e4e97c412e7b004c97919c62db17a4ad95ca88fdab058a261bfdd8a450c5f334ac3b820e80d44a57160dd090066b77b3adc3ec1beec64d59d15799df380226d80247285a486e8853e974e671435525cbdee8a9e48f45e251d012e6b89ac9cb9fec43b29d2cb06466d4b1641f33efe6b6ed13da5d5faee4da4859997c1add63dea24d8e6a1e66eadaae58c4e0be131da3097d9ec5c151f7176d1b4833b8db065ab05fb5dba5a55c207ed3aed56b6b	\\xc50f5cd0	\N	\N	\N	\\x0e52e495885c13cb8b70c737	\\x097b32bac5da2fc1bb1d45d202901a3d4e92b38dc753184b686835b9ab5eb366110e654ae4ae05c2febdfa0edc895b54254a0d955fca6221fd16dc3f3f595311a7d2200e
2	\\xf2f485e16e55ffface405ad409e0add0	\\xbc56c48180a847a8fbbb8a0e8314e0e8401d0ce98910a78a0f77a4f5daaf0cfb683b9d63cd2e910b337e4e8d4e6baa95a6eb2042827c452fb643a4b6c8d61e1f97ecd90aaa7cb7000666ba137f8d8cf13e472e7c4c4348d3e6643e9fbd5435ce7bdf0dbdd2b77a2fd5a0bec9f877a139d47fbb8fc29b812fa2e6c0f2	\\x8cd2633b	\N	\N	\N	\\x6ad96ecd1a46c72431ddff0a	\N
3	\\xf2f485e16e55ffface405ad409e0add0	\\x1f1e9167c232801fd98d26c45ec66d22a10c5895f77ebfb8a787ace77401cd1a90e4f72f04bfb63c9e4303299d9df910fa652a20071b7d25a1004c12d91e5890eef7ef2215bb5243939ccac0293bcd483140e5eaf853e3848e2bb9212eead5cacc5c444372b74df326f4ca5d52c9e5e6804e1d0575d8b785e0f82be0b6690dbec7e2f97a8bb7f309e040deee3fc599522bd10456d2e089e5f5c463075358edef0dc9017e38d050759978d991b3bf61437297820ce87df908dc259e5f4eac9bdd821eb8d1	\\xfb0a7bf6	097b32bac5da2fc1	\\xb89259e2e04f5d5122bbf9eb98da9f587d86b84b949f002b24dc97c05167cde3e32bd206db0fe77d001a038590a1f1c9e70a6deea9bd75dac09326f442c2f80f	\N	\\x5d052ea3f153c328dc1bae8b	\N
4	\\xf2f485e16e55ffface405ad409e0add0	\\x44164104fe44a3654b0753a437f45bed37d8d9eec78b5501086e655f5a04515fe95f0cc8a2ef2f1ba62df8c791333843a6260b39312db382d7e5	\\xae6ffb90	\N	\N	\N	\\xbfe58369265dee7d7f33304c	\N
5	\\xf2f485e16e55ffface405ad409e0add0	\\xe9777bbef4f3e2463a6929f97b15372651f86d1da6ec9e9b3e4831fdb1810901c523755d3de8b79760d9c603a6d3afa8f1ad7bb1cade004b	\\x6b599226	\N	\N	\N	\\x0f8df35eb3d0229c9e6e0e76	\N
6	\\xf2f485e16e55ffface405ad409e0add0	\\x83fa0bbb07b9d0a762dfc240a3a2774659e8354ca131c718a548c299e38bb9baecd7e24bf6d79f2c11adee7fc5fd0627e5c612b861881be5f6103d0f986ae08cb8f0434d79556af676674bebfc43deb1da321ef407503e695029	\\x5c108dd5	\N	\N	\N	\\x9f4f6da6b2893c115ddd512f	\N
7	\\xf2f485e16e55ffface405ad409e0add0	\\xd545231489529bcb450debb289894483f243c026664c0958afc9e01545b121de6227f0beb1713d47fca22eb3e8096112a7f82f811384262dd0f7fec801410d1701a79b9ea40a4017fbf18c182eca46f9df824d331d27c7ac701bb93a809e5c8312df734b89ed3de1f459	\\xaa5d6302	097b32bac5da2fc1	\\xf74447483fa0da592686805102d80a40db3e32733c2fdfb20b8bcfd9b082a2920c5673e0a6c1d80e33fdef715766d762c5faacac0204da389d50daa380a3aa0f	\N	\\x9d9f5405ffbfdaff52c7a289	\\x42e81507fd02d515a5c73564ff63cd46dc79f57ea7b17e04f961bb0e49e680ba
1	\\x5b236189989f8fbac3c0ddb9210fcc53	\\xa60df85abde853a86fadfbe7deabcbb836d931edcd08a40401b2cf9160196f81c3a0c0a3f83d5ea51963eb5f8b52003ca7fca492f3885d5683a1bf5b07568fa0e6768b9b8e8dc11f77faa3a8f22390d97998bec63f83e860091909509d0f19d00a1a29861880182b69b0cf55057308a0f236884789997a9c81758554cffbfe35a3da5073f45b4e3b5c1ba37000c3417f24fdf64c220967710d6f080a24925b1f5549fd0f3b17a7cc504d58bb131f065f6526104095b85a6ac34f7a06d5c75fe98b478d288c9e3d546bb14d5c9fd7ec2a2a67f0d7e268ae169108c2facdf896aa4de51f5364af393f9446161c76d871e4080818edc11a2098f8c7466b9e2aa9cb205531e84ec79679345055a0b4897c4b3ef6ede2c935bac48b9cf7da40a52e497d233dc528e58f1a485f268eea6bf06f58bb6d3f5ab582f837aada3003f08e8d737852f281723cec7145e4dc14be584a2b69bbc0639a17fcc0	\\xf72f29bd	\N	\N	\N	\\x37ea4dc0960418f1811560d0	\\x097b32bac5da2fc1f61ccff38effad79a0143466336dc185cc6a8b79a8216da5582c23f6bd8905d3e5b2650669c30637e012c1c9267f3f862cfce5d7125e6e8a98ddc710
2	\\x5b236189989f8fbac3c0ddb9210fcc53	\\xb96fbb5d2ffda2848e3825c4f09766cc58575ca3a563205bfb32b0d6274dc87f9ee67ebb19ff9e8ccd4d5a25a2d8c23a04b640c7b1fd7e263b5f878a248e973e8a98e6de242cabb1b251552412c76e9c200b7c50c23615699a25728cb04d680b94f896fbfd7a9461b8a76ab0917b1823c7a085b36aa598420f80a65d	\\x3c2b784a	\N	\N	\N	\\x4a769ff690245ba792171177	\N
3	\\x5b236189989f8fbac3c0ddb9210fcc53	\\x72df1bc7757a7145b977879ab7e71f821f2dc6952196d0f80ba2c4df3ac267f8a995f32bbda1269e8317fc366bf021b454fefc999b40b19820c950a8534d54fb03b0cc36e3a17123ad9c49736c369aa77a56bd9a763990b9696fa30a83f72d058baaa2370d4488cb3e9118fdf54e2ae1a1bc5cefac1c2a6ab2cca1d86534e56426d47f4500053504aa607945ce9cd55279300d531506e275b67e6b8912259cf73c846ed888e620db401ac06b3ce84929bc47e037dd31f452f720a998a873ac251fd789ffbb6bb7d4da18896c8f41	\\xb44e1841	097b32bac5da2fc1	\\xe30cd9fb443e58e88ee259fecc8b86115b6e0abe3cb2434408ea334a8135bf7383c3178d8ba0d001be7ec8501f48fedc10e4c78bc480b847159de6775e1d1c07	\N	\\x74a469b459617700ad014de1	\N
4	\\x5b236189989f8fbac3c0ddb9210fcc53	\\x20783a9381181863b0dbcd389751bff3150b4f2339b91786f55fa08c5f20f7fede0e98963a743cb63f13fbb5f08fad13a06a581b133cd81e07c7749cce557eb6	\\x036c92fa	\N	\N	\N	\\x8e9b2d105117de7ebae30a71	\N
5	\\x5b236189989f8fbac3c0ddb9210fcc53	\\x2ad5ed3b65a52dade46f0d12045f4704ff32001ef47479f48f9df317e52992c588e4e94e1b47a003997ab642ccaae95cf09378b0ec3ceefae2775f4408009dd1193ab7c5c4416ffe75427d653f4e233a840559a8998f024f	\\x7281c05c	097b32bac5da2fc1	\\xa7b88059fd3326843a6b866ed9c4454d6e0e4a80b2fa1552e93931d028bc3a6801abd932eb884ec8484b950ccddf68689c163fe022bc7e864fc2e21e08a83c07	\N	\\xad4268b8bc46d895136982fd	\\x7de981294ce527e8f8fc5a0e992dceb387ffba713050ca0adf437d1c5a32a807
1	\\xd67bc7d218ab90df977f1aea256b363a	\\xfb87be9e1ae2a5457cd0c9f9874db302c7cb7b02cab13ba8219c954b734cc72a1be0a3c0776938a54890f83267cda8465060af6fc0e29d7c80b4aeeca5a33b4147eb266aa2bc2d06702130af15e12ac821264f0afb7719616a4b8c663ecc9b2f61490fb5f30b2b7d54dcb87d7e8bb436c540c2765cf1e43ae3ba85117dc31b1342e1d123d1bc9ed9d2af50023cb6239ccc103996259e0cb5b1001c911135daf9af351c5620671d2da590de7cf9dc47e771124a25eeefb3f2eea496708e0e66b0b0e748dd51bbef9d112d7147348a77e61ded240a698b2739349d4337057ace9490958b2fc609b22f6fa459b356dd77459ebff67b74917da05fef35baf18a2fbb6c93642a26b975546eee7286b541ddf970b6b204128dafa1d8adcc1a6e5f32822482878d12e8546c02da61a9898c161a026f8e64bf050c7bb110b2344a504ce122	\\x0d421843	\N	\N	\N	\\x67b54dbe5dd3cc4fe58c6088	\\x097b32bac5da2fc13baa14fc68b80c70b167e10d7da8a01ae5c447ed08a8715bb2c82dfe16cc0d4f1ac971cc389eae8b859853a78362e3225fceb36a847e363cebdde97d
2	\\xd67bc7d218ab90df977f1aea256b363a	\\xe9c62bc887bfe71a939082a0d3adb8273ad1d238d9eaa3bcde0982c80827e6db56252211ccbe497482c5b75b2093f1c8c801f2982437d09fefff062a81ccaa561d775bf60c0d72648ba544d1ba1cd6b829710bcf2c36b2a728aeaef55a2640c44c486b7054fd962bed1b4d7e5d600ab849c693a0bccfa7b6c6410753	\\x01e2c34c	\N	\N	\N	\\x2d4512f60bdb896f22c61bb1	\N
3	\\xd67bc7d218ab90df977f1aea256b363a	\\x86fc9c8338d484b12b251b06d4b75cc337aada807151c5ead80eb0e26a039a8d5f543fa7f2193c1e11f8e6f81133307602d59d772b3b43286c9325915c8e28bd05b2f8d23df9b0171116a4b51b191ca760578df86200159ae741d0938432bcf43767a726c18554f44d3e706c23a0ae2d968261dcbd09daf592b6e3282517f72b361fec978e586f95e366fb3eafd5f3502a83d3b57af6474f4b44a74ed78bc4aecdbcfa1ded4e2fb4c2ada7bfea596eff029495a5a8abca1c0daf8ce138a5498aa96bd2279907dd1974109162	\\x3cc542e7	097b32bac5da2fc1	\\x68dfc4be16e9e0849f08f49f70fc36dd14642661cd2d43b4de6846b1299f438d5eeca5e0b0f49db9cd2e6715081ec640db5c9c6663f76444cc7b0d5783293d04	\N	\\x8e18fe46a495202ebbebc472	\N
4	\\xd67bc7d218ab90df977f1aea256b363a	\\x57918edb1eb76919b5e7c3da87fb96ac5b7b823f35bd1373da3a887e4d4e28bac7413a4f6b70f2afe142dda663b40842e730c03b9f1a091cec3524b4	\\xc9c47539	\N	\N	\N	\\x2f17bdf394173ec8269701b8	\N
5	\\xd67bc7d218ab90df977f1aea256b363a	\\x38cb52e49135c5047fbc24e5006c7680e86a00b54b89c847b9d26df932af1b51ac890b735f7f1220c0e4452581898ad843f78028c6357b9a224f242fc16ca2f1cbca3ea5d94beacd57ac3a7bb2c69d60ce08907a6e5cd2db9130e2bf424b80b2ad92507a166e	\\x4263352d	\N	\N	\N	\\x0333d3c95b7f5fd753614667	\N
6	\\xd67bc7d218ab90df977f1aea256b363a	\\xd5f37843da67ab2e827defb22bff609f6224c76d647e38994cc7b8bcff65aae4070ed9eb6bb98d97d576b229bbbebd0123e18e126509fdcaf61d63af	\\xb8a1a742	\N	\N	\N	\\x35a3e4c2330418066a597fe5	\N
7	\\xd67bc7d218ab90df977f1aea256b363a	\\x17b28d0b8c47f6dab050ce9a5da7a03f0c8c57da091e035c700c0efee4dfcb94ff0c0abbe5a6896644d7636554790aa1392e9de9b2be650995f753061a5cab29b02f780630be69	\\x724ea760	097b32bac5da2fc1	\\xd8d134cf54a6134014c4fb21985f2df08a58ec48e583b0020fe77eebd5e3c35afd3cd1fccd359da7559c64a8c6ca0fab950b0842bc55bc659c451a686a9c5901	\N	\\x91df715a862da61ff1899ae9	\\xebed9ff900f4dae2ab9f24c7554344958d8efc4c19474f81e88a6728f8b07afd
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (id_hash, erased_at, tenant, pseudonym, revoked_until, is_done) FROM stdin;
\.


--
-- Data for Name: expired_standings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.expired_standings (tenant, player_id, game, played, won, lost, rated, rated_won, rated_lost, mu, sigma, rank_key) FROM stdin;
\.


--
-- Data for Name: facts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.facts (name, value) FROM stdin;
write_proof	9f7afd3069f8aa1d
cluster_id	8f7a0a40bc8264b8
common_key	097b32bac5da2fc1
token_key	65ea3cf5e9decb78
signing_key	097b32bac5da2fc1
database_identity	16390:7725486420717344980/00000001
feature_level	3
archive_id	0d795be424e81c76
standings:club	41
rerating:club	41
archiver_started	1800000062101
standings:default	69
rerating:default	69
\.


--
-- Data for Name: feed; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feed (tenant, "position", payload) FROM stdin;
club	1	\\xc36aa1141b47c392e5b7d894d83918859813f3f2b412b9140c92534d8c930d53932d8c2d8d2ccd2c2c538c2ccd2d8c5353d2924d53528d4d051825189554b878b8b83854141835180d182d18059824988c40060431734c908962e16858cc9ac1a8c5a0c5600433da0b6a5792488a999165629285b96972724a4aa2916552aa651200
club	2	\\xc3252ec5c6d1b064f92d3625760e4621e6c4bc3cad0c2e0583e45413e364c3d4640b634b234b330bcb14234b730be3d494b464d3945463530126094625152e1e2e2e0e1505460d4603460b46a0189311c88020668e0932512c1c0d8b593318b5d8b94062028c5a0c46301bbca0565a8138492266c99649c9a969e646a99646a6e696892606e6a900
club	3	\\xc3252ec5c6d1b064f92d36250e0e462196b2d4a244ad2a2e0583e45413e364c3d4640b634b234b330bcb14234b730be3d494b464d3945463530166092625152e1e2e2e0e1505460d4603460b460126092623e6c4bcbc20668e0932512c1c0d8b593318b5d8b94062028c5a1c5c60e305188dd881568104bda0760741e90a46a3598cc4582ea560e9727f49f0620b8586a36ba37febe57ef06751d91e74aa50669efc812f525b37cf571230b0344f32364a4a04ea49344a4b36d47250d112b5f73a53e6cc1fd976536b5fc789823e3ddffe5e9d650b36052c8fdcf664c3dbf30969fb8fa69a1f7b32b3c7576d8559aeb09bc8d68c5333ea6c0f3b72a4f3325981dd9f2462689a986a6464696266929a64696e66996c68640100
club	4	\\xc36ab6141b47c392e5b7d8943838188558ca528b12b5aab8140c92534d8c930d53932d8c2d8d2ccd2c2c538c2ccd2d8c5353d2924d53528d4d059825989454b878b8b83854141835180d182d18059824988c9813f3f282983926c844b170342c66cd60d462e7028909306a7170818d17603462075a0512f482da1d04a52b188d66311263b99482a5cbfd25c18b2d141a8eae8dfead97fbc19f45657bd0a9429979f207be486ddd3c5f49c0c0d23cc9d8282911a827d1282dd950cb41454bd4deeb4c99337f64db4dad7d1d270afaf47cfb7b75962dd814b03c72db930d6fcf27a4ed3f9a6a7eecc9cc1e5fb51566b9c26e225b334ecda8b33decc891cecb9424629964689c6899629164909492649a94646e98620900
club	5	\\xc3ae5a8a8da361c9f25b6c4a1c1c8c422c65a945895a6b19b9140c92534d8c930d53932d8c2d8d2ccd2c2c538c2ccd2d8c5353d2924d53528d4d055824989554b878b8b83854141835180d182d18059824988c9813f3f282983926c844b170342c66cd60d462e7028909306a717081cd1760346207da0512f4825a1e04a5a3a074962607931017172303589502a3102f1723d4750a4c1a8c524c8c4c064c56607e05a3d12ca2dc2ba5a0f9aee8c54a8de951de3d9a6b639b0b72752c742a1771ac53dd1177a8ccd4d374b6928081a57992b1515222504fa2515ab2a196c3ac86a023daca110fbd95ff31d539bfea7921bc5ded9fcd4583bb1fb3037628dadc16bf90386d577db2d689695b6eea7ed87cab4af5f5e4772b22579fe9b8b9eeb5ea59d6241193d434a0ab4c4c40e6995a2619a72599a655f170300b304931313028013100
club	6	\\xc36aa1141747c392e5b7d8040eb4d82ab173300a3127e6e5693533722924592627a759989b9a2426191a581a272625a719271aa71aa699245a981a5ba608304a302a9971f1707171a828306a301a305a300a30493029b17281cc5062e7624dca2fca2cd6603402f183983926c844b170342c66cd60d482a8d182a93182d9ec85e49c24117323c36443934423538bd424cbd4d4141303b32400
club	7	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5d1b064f92d3681032db64aec1c8c42cc8979795acd8c5c0a4996c9c96916e6a6268949860696c68949c969c689c6a98669268916a6c69629028c128c4a665c3c5c5c1c2a0a8c1a8c068c168c024c124c4aac5c203394d8b95893f28b328b35188d40fc20668e0932512c1c0d8b593318b5206ab4606a8c60367b2139c70a229724926c68989266616662949c6c6060999a986464620a00
club	8	\\xc3252ec5c5d1b064f92d3681032db64aec1c8c42cc8979795aad8c5c0a4996c9c96916e6a6268949860696c68949c969c689c6a98669268916a6c69629024c128c4a665c3c5c5c1c2a0a8c1a8c068c168c40312625562e90194aec5cac49f94599c51a8c46207e1033c7049928168e86c5ac198c5aec6035022006449511cc6e2f24075981049244cc80ceb0b44c3235484b36b000c22433433300
club	9	\\x1312c510cf494d2b91e2e26858b2fc169bc081165b254e0e4621d6a4fca2cc62ad3a2e8524cbe4e4340b735393c42443034be3c4a4e434e344e354c33493440b5363cb140166094625332e1e2e2e0e1505460d4603460b460126092625562ee6c4bc3c25762e88591a8c46207e1033c7049928168e86c5ac198c5aec6035028c5a0c46ec405b411c2f24a75841b40671a4a426e764e6a5a6248958189a1ba65924a59a1b9b5aa418981a185918270100
club	10	\\x1392808897e49716e525e6a6e695c06c95e2e26858b2fc169bc081165b250e0e262196e28cfc822411a3c4d4d46403c3a4b4144303039354cb548ba494598c3d8c5c0ac9c94926a606166926e6a946462949c689e689a62966a9862616169626a9a9a9424e5ccccea505526c5c4c1c36028c4a481618f1707171a828306a301a305a305a3039f171b170342c661562906054603260f602ea08b8c09f01e422dca2856c0017c71e18db831100
club	11	\\x1392808897e49716e525e6a6e695c02c90e2e2d8b364f92d3681032db64a4c1c2c4922a969a9e6e649664969298926a929404e625ad22cc63e462e85e4e4241353038b3413f35423a39424e344f344d314b35443130b0b4b93d4d45421272e66e7d20229362e260e1b0146252e8e0698d1463c5c5c1c2a0a8c1a8c068c168c164c4e7c5c2c1c0d8b598518241815980c98bd803a022ef0673048302b71703009b11467e41768211b80e44e07260f4600
club	12	\\x6dcf314ec330140660ec126a5980420029628a22069405db7d69ec082ec0c8c866f7d9a203ae94848589819b80c425183807330701a5aa60e8f02f4fbfdea77f2b78c6d9c7dbfbd75efaf9725d9e329a1d8da576583d76d13ef838f4d537e14503b5117a1eb44629bd463426002a3442d47ae62025392907becf393b2fc80511449394e6b44cf8c4c6584e79e256ddb26f0ff92e7b7e4db29d9c14544c6e29bbba1b2ff7e409783aea977f7a562c160e6aa103345e297433dbd81ae75e82d606bcf7d55aa83682dabea23de607ebe7a15bfa887d4685bcf9b7de9d386b742330c8f01b0580e8c40f
club	13	\\x6dcfb14ac4301c067093b35ef9a352730ae5a6521ca48b699bb649d11770747491a449b0a03969aba093836fa2e04b38f81cce3e885e0ff106d78f8fefc747e6ebf9edb57c30dd65ebeedb1f620efefbebdbe756f0f17c1a1ff898ec8ddd7a58dc754ede1837f4c91782a86285a0bcb49ceb34355c6b212cd3991694163c572c40218a07d806f00f23748428e228c0218e3d9848e7e229786ad1b57dbd0b9bfed38b47364214613a39c7fec9c5985ca14706c1a81fffe9246a1ac50aca2dab4c966995cb4a16ba3429e35c30634cb212925f21fbff453d839dd5b8ed5ae3744f304dcfd6ded7cb15b55fb2a524294f736bb3bcb44daebe01
club	14	\\x6d8fb14ac53018854daed510546a5528772ac541ba98b47fdba4e80b383aba48d2a458d05c69aba0d31d7c13055fc2c1e770f641bcb48877703d9c733ebe60be9edfdfaa27db5db7eeb15d21e6947cbcbd7f6df99f2fe7f111c1c1fed8ad86c543e7d49d75439f7c231a95904b268a4608c3b915c648d980498d642c1799061f85281ee80ea5e43842278821817c1ce2d8a333e55cbc4d3dbde8dabedaa39b64f9ea051b218a309b5d627276352637e819a83fd24fffe84154d71a72261a286d9a1a9da952e5a6b01c849060ad4d2642f24b48ffb7a80ee8ee74de74ad75a60f30e3176bf6d534d7874a492838d4a08c5ac9e9326bec0f
club	15	\\x75cf3f4e844014c771675664f2a206594d36568458181a8761fe3c885ec0d2d28e6186b8856c02d8585978134dbcc4169ec303780e5d36461bdb6ff1f9bdf75f3f05b67e7dfbd88bde9fafd290917856775df649203152951c758be8f2dca37365d94a275cc9b9c2c2ca882e483ac23e003b4bc839e104c977a369001b230d21b0ab7e395487b0cb9e5e8278674112ca6737945dde4ee58e3c4a88a6bb2ec6d543dfd5f7be1be3a469ac541c5b69bc10ce16b5a995d33e9788a5f4de67e1b41091ec67439c301a1f4d52f52b0dd51c0eb67cdb2f7de78698f2fcfacfc7d5c6b1c70dd7854663bc2d54ce1d0ad4ea0b
club	16	\\xc3252ec5c5b167c9f25b6c02075a6c95383918855893f28b328bb5be317229989b985a1a5898a55958a4181aa65aa4a4585aa699a418a5581a18985a18279908304b30299570f1707171a828306a301a305a300a3001c558b99813f3f294d8b9208659f171b170342c6615629060546032600e62e2b089028b643056997009805da65f925f5a9497989b9a5722a4909c9c64626a609166629e6a649492649c689e689a62966a6862616169929a9aaac50eb64180518b136a8700a3912807939020d82c2b8459c556c25cbc100bd28a3253f3528a85980c0cbd907c1d84c4ae60349a4594c7a5148a5e4666db89f74e08ebddfcfc9ff8a3a3ce7aa67efbb79e4b59c369a4b5c8a5768f928081a57992b1515262b2694aa2515ab2a1968346e2573bedae17d101051b5eb6e8272fdbf96b5f6fc9e96f556fb3de4c67caeb2dcc321672aa6b3d7069b68dad5fe38296add70d6c15e7cf0e50379ceb562cf54f89cb0ae2d72411934433503058025d6861619462686e60960800
club	17	\\xc36ab61417c79e25cb6fb1091c68b155e2e46014624dca2fca2cd6fac6c8a5606e626a696061966661916268986a919262699966926294626960606a619c6422c02cc1a454c2c5c3c5c5a1a2c0a8c168c068c128c0041463e5624ecccb5362e7821866c5c7c5c2d1b098558841825181c980398889c3260a2c92c15865c2250076967e497e69515e626e6a5e89904272729289a981459a8979aa91514a9271a279a2698a59aaa1898585a5496a6aaa163bd80601462d4ea81d028c46a21c4c428260b3ac1066155b0973f1422c482bca4ccd4b2916623230f442f2751012bb82d16816511e9752287a19996d27de3b21ac77f3f37fe28f8e3aeb99faeddf7a2e650da791d62297da3d4a020696e649c6464989c9a629894669c9865a0e1a895fedb4bb5e4407146c78d9a29fbc6ce7af7dbd25a7bf55bdcd7a339d29afb730cb58c8a9aef5c0a5d936b67e8d0b5ab65e37b0559c3f3b40dd70ae5bb1d43f25ae2491e464e35473cb44130b230b4353e3a4b43473b31400
club	18	\\xc3ae5a8a8b63cf92e5b7d8040eb4d82a7172300ab126e51765166bad67e252303731b534b0304bb3b04831344cb54849b1b44c3349314ab1343030b5304e3211609160562ae1e2e1e2e2505160d4603460b460146092605262e5624ecccb5362e7821866c5c7c5c2d1b098558841825181c980398889c3260a2c92c15865c2250076977e497e69515e626e6a5e89904272729289a981459a8979aa91514a9271a279a2698a59aaa1898585a5496a6aaa163bd80601462d4ea81d028c46a21c4c428260b3ac1066155b0973f1422c482bca4ccd4b2916623230f442f27510123b0a899da50d348f8b8b914108649502a3101f17232c7814983418a59818990c98ac2002158c46b3188909312905d540c65f17d84e4d78f236375fd3ae7dc696d5ae77af37f3dd6fe22b7a6620f17cb2928081a57992b1515262b2694aa2515ab2a19683d5144eb6cf3d56ec0d1b357e47bc6d36632fda17ebb3766af2540e0fc16b67bcb6d72474cd3fc8a1a92eb59ef5ffbfd65537b41ead90bd11365f916d46e185add7435992448c522d4dcc0cd22c80219b62616c92946a646e5cc5c3c12cc024c5c4c0a004c400
club	19	\\x1392848897e49716e525e6a6e695c0b5487171ec5bb2fc169bc081165b25260e96249114cb6453134b4be3d4b444534b4b13cb149364e3598c7318b9149293934c4c0d2cd24ccc538d8c52928c13cd134d53cc520d4d2c2c2c4d525353859cb8989d4b0ba4d8b898386c041895b8381a60461bf1707171a828306a301a305a305a3039f171b170342c661562906054603260f602ea08b8c09fc120c1a2c4c1c124c4529c915fa0856c0017c71e18db0ac9cd0e4c1e8c018c8b18f93918859813f3f2249815c0562c6214041ac39a945f94592cc10ab482c9821100
club	20	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd09acfc8a5909c6c69986494966492949c689a62986892989464686c60946a90926498926c26c028c1a814c8c5c3c5c5a1a2c0a8c168c068c128c024c1a4c4cac59c9897a7c4cec59a945f94596cc5c3c5c42127c420c1a8c064c01cc4cc3141268a85a361316b0663150f176b31c87142cc8606061318196730326841b46bc1b41bc15de585e4d62411cbb4d414c3540b9364a364431353632303d3641300
club	21	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb4e633722924275b1a2619a525992425279aa618269a242625191a1b18a51aa42419a6249b09304a302a0572f1707171a828306a301a305a300a30493029b1723127e6e529b173b126e51765165bf1703171c8093148302a3019300731734c908962e16858cc9ac158c5c3c55a0c72a310b3a181c10446c6198c0c5a10ed5a30ed4670577921b9d50aa4264924c9c4dcd0303939d9c0c4d232d5d23c31d1d4240900
club	22	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb4e633722924275b1a2619a525992425279aa618269a242625191a1b18a51aa42419a6249b09304a302a0572f1707171a828306a301a305a300a30493029b1723127e6e529b173b126e51765165bf1703171c8093148302a3019300731734c908962e16858cc9ac158c5c3c55a0c72a310b3a181c10446c6198c0c5a10ed5a30ed4670577921b9d50a22992402d4676c62929c6a9e66626c6a69999a6a6e920200
club	23	\\x83999d9a575254a9975e949807345b8a8b63df92e5b7d8040eb4d82a71703009b11467e417583127e6e52589581a9b9a58181b189a2727a624a79a999b59a6244f62b4e16205caea1a0a8114292924275b1a2619a525992425279aa618269a242625191a1b18a51aa42419a6249b697171bc5a06b5c1801100
club	24	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b41632722924275b1a2619a525992425279aa618269a242625191a1b18a51aa42419a6249b093049302a0572f1707171a828306a301a305a3002c5989458b9406628b173b126e51765165bf1703171c8093148302a3019300731734c908962e16858cc9ac158c5c3c55a0c728610b3a181c10446c6198c0c5aec60ed028c5a30038c38389884588a33f20bbc901c6b05529524929a626c99669c989a6c616e649164926a6c96960600
club	25	\\x83999d9a575254a9975e949807345b8a8b63df92e5b7d8040eb4d82a71703009b11467e41758b126e5176516278998a59a5aa6259b1b9ba424a79a1a9b25269a1b584c6274e06207cbeb1a0941142a2924275b1a2619a525992425279aa618269a242625191a1b18a51aa42419a6249b697171bc5a06b5c7801100
club	26	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb53632722924275b1a2619a525992425279aa618269a242625191a1b18a51aa42419a6249b09304b30290572f1707171a828306a301a305a300a3001c558b99813f3f294d8b9208659f1703171c8093148302a3019300731734c908962e16858cc9ac158c5c3c55a0c728810b3a181c10446c6198c0c5aec60ed028c5a9c500304188d38389884588a33f20bbc901c1c84c4ae60349a45949ba514ee35bc3b5b22b0e241e7b233058f93fdff1cbc72dd7c81c09d0243f1d2f8f5bf58ac94040c2ccd938c8d9212934d53128dd2920db51ceac52edab12ad958bd0c898d3ad63debe611894253ebf79737d6727473e77d7ed66ce26ca4bceb67a14eca86cdc75ea9f4ec8bc9f513127dfeadb9fccb5e2395d31bd8ac203e491231b6484c4e31b334353630364b3633304b31314c0300
club	27	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd63ac8c8a5909c6c69986494966492949c689a62986892989464686c60946a90926498926c26c02cc1a414c8c5c3c5c5a1a2c0a8c168c068c128c0041463e5624ecccb5362e7821866c5c3c5c42127c420c1a8c064c01cc4cc3141268a85a361316b0663150f176b31c87542cc86060613181967303268f181b50b303ab102295d432d21a8394011763043d7c88883834988a53823bfc00bc9034148ec0a46a35944f9414ae15ec3bbb325022b1e742e3b53f038d9ffcfc12bd7cd1708dc2930142f8d5fff8bc54a49c0c0d23cc9d8282931d93425d1282dd950cba15eeca21dab928dd5cb90d8a863ddb36e1e912834b57e7f79632d473777dee767cd26ce46cabb7e16eaa46cd87cec954acfbe985c3f21d1e7df9acbbfec355239bd812d49c4242d35d5d4d0c0d2c0d2d0ccc830d1c832c9c41200
club	28	\\x13128088a7e6951455ea9516a7a6487171ec5bb2fc169bc081165b254e0e4621d6a4fca2cc622be6c4bcbc24119364430bf3545373238b14130b83c4348b1473d3498c365cac40595d432190222585e4644bc324a3b42493a4e444d314c34493c4a424436303a354839424c39464332d2e8e57cba05618300300
club	29	\\x13128088a7e6951455ea9516a7a6487171ec5bb2fc169bc081165b254e0e4621d6a4fca2cc622b089524926491686e9a986266619c6a6060606e6e666a6c3a89d1818b1d2caf6b0455afa4909c6c69986494966492949c689a62986892989464686c60946a90926498926ca6c5c5f16a19d422036600
club	30	\\xc3ae5a8a8b63df92e5b7d8040eb4d82a7172300ab126e51765166bfd62e452484eb6344c324a4b32494a4e344d314c34494c4a323436304a354849324c493613609160560ae4e2e1e2e2505160d4603460b460146092605262e5624ecccb5362e7821866c5c3c5c42127c420c1a8c064c01cc4cc3141268a85a361316b0663150f176b31c87942cc86060613181967303268f181b50b303ab102295d432d21a8394011763043d7c88883834988a53823bfc00bc9034148ec282476963650351717238310c8600546213e2e46984f15983418a59818990c98ac2002158c46b388f2bc94c2af1b13d577ef623bb75470f2d7fe50d7549756c72fa6eedfa627699bcc53ae3d9da5246060699e646c9494986c9a926894966ca8e5a061f34db8f9a16b834eb458d4d375674edcde73c14cf148db3969c1272e16dc0b0ade6f91e33eb3f98a74e0f972f613b2f229477eaaacc95df1c3e6b460a8c0a1db751c4922c9c9e6292629c98606696606a626660666a92606553c1ccc02407f303028013100
club	31	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd09acfc8a5906c626a69669c626c9a666692689494646192966a6a626e689262606c646c622cc028c1a814c8c5c3c5c5a1a2c0a8c168c068c128c024c1a4c4cac59c9897a7c4cec59a945f94596cc5c3c5c42127c420c1a8c064c01cc4cc3141268a85a361316b0663150f176b31c87142cc8606061318196730326a41b46bc1b41bc15de585e4d6249114438b24739324b3146363433373b3a4e434130300
club	32	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb4e6337229249b985a9a19a7189ba69999241a25255998a4a59a9a981b9aa418181b199b180b304a302a0572f1707171a828306a301a305a300a30493029b1723127e6e529b173b126e51765165bf1703171c8093148302a3019300731734c908962e16858cc9ac158c5c3c55a0c72a310b3a181c10446c6198c8c5a10ed5a30ed4670577921b9d50aa42649c4c024d9ccd0dc20d920cdc83239c5d2d4d0c8c21200
club	33	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb4e6337229249b985a9a19a7189ba69999241a25255998a4a59a9a981b9aa418181b199b180b304a302a0572f1707171a828306a301a305a300a30493029b1723127e6e529b173b126e51765165bf1703171c8093148302a3019300731734c908962e16858cc9ac158c5c3c55a0c72a310b3a181c10446c6198c8c5a10ed5a30ed4670577921b9d50a22992462699664696496986c6a62649e946a61966699660c00
club	34	\\x83999d9a575254a9975e949807345b8a8b63df92e5b7d8040eb4d82a71703009b11467e417583127e6e52589a498a62699991a5b1a9a189a999b191b1918991a4c62b4e16205caea1a0b81142929249b985a9a19a7189ba69999241a25255998a4a59a9a981b9aa418181b199b186b7171bc5a06b5c1801100
club	35	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b416327229249b985a9a19a7189ba69999241a25255998a4a59a9a981b9aa418181b199b180b3049302a0572f1707171a828306a301a305a3002c5989458b9406628b173b126e51765165bf1703171c8093148302a3019300731734c908962e16858cc9ac158c5c3c55a0c728610b3a181c10446c6198c8c5aec60ed022006c400230e0e262196e28cfc022f24c75a815425892419a45a241b98249b18a5a6a458a4995a5aa61a0200
club	36	\\x83999d9a575254a9975e949807345b8a8b63df92e5b7d8040eb4d82a71703009b11467e41758b126e51765162789a498a724a6259a279b5a26a698259a27a599a5984d6274e06207cbeb9a0841142a29249b985a9a19a7189ba69999241a25255998a4a59a9a981b9aa418181b199b186b7171bc5a06b5c7801100
club	37	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb596317229249b985a9a19a7189ba69999241a25255998a4a59a9a981b9aa418181b199b180b304b302a0572f1707171a828306a301a305a300a30493029b1723127e6e529b173410cb3e2e162e29013629060546032600e62e6982013c5c2d1b0983583b18a878bb518e4102166430383098c8c331819b5d8c1da0518b538a10608301a71703009b11467e417782139780123a3d12ca21c2aa5f058237bff691f0f89094ce91cf50cbb45cd9ddff9af91e0133ba9704bd47cffbc402501034bf32463a3a4c464d39444a3b464432d07ddcaf9cd714edb26d82d7d505d7e87e14ef7a61367542f70bf66f25abbffa7d9193fbeee0d19c16f6fb26d35e8b92e79dab6974debe8fe47c9cf79f4bb2f2fdfbc690f9b15c4f9492266a62986e6961646a92689a68989a6464626496600
club	38	\\x139240172f8ecfc94fce4e4d91e2e2d8b764f92d3681032db64a9c1c8c42ac49f94599c55acb18b914924d4c2dcd8c538c4dd3cc4c128d92922c4cd2524d4dcc0d4d520c8c8d8c4d8c059825189502b978b8b83854141835180d182d18059824989458b99813f3f294d8b9208659f1703171c8093148302a3019300731734c908962e16858cc9ac158c5c3c55a0c72a210b3a181c10446c6198c8c5aec60ed028c5a9c500304188d38389884588a33f20bbc901cbc8091d16816510e955278ac91bdffb48f87c404a6748e7a86dda2e6ceeffcd748f0899d54b8256abe7f5ea0928081a57992b1515262b2694aa2515ab2a196836ee5fce638a76d13ec963ea82ebfc370a77bd38933aa17b85f3379adddffd3ec8c1f5ff7868ce0b737d9b61af45c973c6ddbcba67574ffa3e4e73cfadd97976fdeb4872d49c4d2d83cc5c0dcc8d2c0d0dcc0dcd238c9d0d0c80200
club	39	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd63ac1c8a5906c626a69669c626c9a666692689494646192966a6a626e689262606c646c622cc02ac1a414c8c5c3c5c5a1a2c0a8c168c068c128c0041463e5624ecccb5362e7821866c5c3c5c42127c420c1a8c064c01cc4cc3141268a85a361316b0663150f176b31c87542cc8606061318196730326a0980b50b302a303ab10219bac65a225093c062ec60a6ae8911070793104b71467e811792278290d8158c0b18198d6611e51529056e86a2f4ac6d1e2e5be37c020b9e799c9a5094f3f346f4ca774105db1ecbf199fc571230b0344f32364a4a4c364d49344a4b36d472f8e7c7d2c2e8fb6545d0a4592b662bb5967de9f9cef4ff449ec78bb2ac73bbd69d32be5cf5cc51c32fdce2a3e8a5a7cbf5ae3bae93366bb2fe3d21df7beb17d612cb656c4922a6e6899666862626e6499666a6c96940468a0100
club	40	\\x13128088a7e6951455ea9516a7a6487171ec5bb2fc169bc081165b254e0e4621d6a4fca2cc622be6c4bcbc249114a3540bd3d43493340bcbd424339334138314c3498c365cac40595d6321902225856413534b33e31463d334339344a3a4240b93b4545313734393140363236313632d2e8e57cba05618300300
club	41	\\x13128088a7e6951455ea9516a7a6487171ec5bb2fc169bc081165b254e0e4621d6a4fca2cc622b089524626866689e94966c9e6a69646c9966919a98666e3189d1818b1d2caf6b0255afa4906c626a69669c626c9a666692689494646192966a6a626e689262606c646c62acc5c5f16a19d422036600
default	1	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd02ae0523035494a3136304a35b5b44c3237b330344cb3343533493248020a2427a6250a304a302ac973f17071714828306a301a305a300a3049300531734c908962e16858cc9ac1a8c5a0c5600437d68a978b2539a7344988352fbfa824c30bc9ee24114b7343cb340353430373735343a334430b23f34400
default	2	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b42ab9144c4d92528c0d8c524d2d2d93cccd2c0c0dd32c4dcd4c920c928002c9896989024c128c4af25c3c5c5c1c120a8c1a8c068c168c4031a620668e0932512c1c0d8b593318b538b940e609302a306a311871703009b11467e41758f172b124e7942609b1e6e51795647821b9c10aa43e49c4d0c232c534d92439cdd432cd24d1ccc2dc32c91400
default	3	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb526317229989a24a5181b18a59a5a5a26999b59181aa6599a9a9924192401059213d3120598259894e4b978b8b83824141835180d182d180598249882983926c844b170342c66cd60d4e2e4624ecccb13605460d4e2e682980ee21871703009b11467e41758f172b124e7942609b1e6e51795647821b92808895dc168348b284749296cff97c3b238273fa3c5c6b95fc15cae70e7d199abee7174beed4b318e783eb5e7b2928081a57992b1515262b2694aa2515ab2a196c37a9ee3bb5e19f6da9ceb3fdbf1476af1ce24cb7f3c5d1f13ddfc969cf09eb2618d1dd3b74847e1b64bff8cfe9eb00dddf58043b161972837ef0edda0379617346ea8715a41bc962462926a6c6c9498686e6e949c9a6a6c99986494940400
default	4	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd69ac4c8a5606a9294626c60946a6a6999646e6661689866696a669264900414484e4c4b146096605292e7e2e1e2e2905060d4603460b460146092600a62e6982013c5c2d1b0983583518b938b39312f4f805181518b9b0b623a8863c4c1c124c4529c915f60c5cbc5929c539a24c49a975f5492e185e4a220247605a3d12ca21c25a5b0fd5f0ecbe29cfc8c161be77e0573b9c29d4767aebac7d1f9b62fc538e2f9d49ecb4a020696e649c6464989c9a629894669c9865a0eeb798eef7a65d86b73aeff6cc71fa9c53b932cfff1747d4c74f35b72c27bca8635764cdf221d85db2efd33fa7bc23674d7030ec5865da2dcbc3b7483de585ed0b8a1c69924926469980834cdd0dc32d1c8d8c432d5d2ccd20800
default	5	\\xc3698c1417c7be25cb6fb1091c68b15562e76014624ecccbd33ac6c8a5606a9294626c60946a6a6999646e6661689866696a669264900414484e4c4b14b096605692e7e2e1e2e2905060d4603460b460146092600a62e6982013c5c2d1b0983583518b930b64a000a302a31637176b527e5166318863c4c1c124c4529c915f60c5cbc5929c539a24c49a975f5492e185e49e20247614123b4b0de84e3e2e4606b0632518159834188578b8181985201628304a313101dd53c168348b288f4829382970adc914e48b673588d81bc0fefebdfbfbd74adbf2bb9eadb8f027a98dc7fa92928081a57992b1515262b2694aa2515ab2a19683dde18c0d15ee3facb7ccfefea8e746ab8fd40e7efb3883c9c2b98d9c6a35f6d6bdac9d8ebdb1df7442b7f6d644556adcdf2db9768e54e08c3932a9936ea67d2d57647160f06262644812314d3633344a4a32b4b4b0b4b030333648b434360500
default	6	\\xc3ae5a8a8b63df92e5b7d8040eb4d82ab173300a3127e6e5691d63e4523035494a3136304a35b5b44c3237b330344cb3343533493248020a2427a6250a584b302bc973f17071714828306a301a305a300a3049300531734c908962e16858cc9ac1a8c5c9053250805181518b9b8b3529bf28b318c431e2e060126229cec82fb0e2e56249ce294d1262cdcb2f2ac9f042724f10123b0a899da50674271f172303d8b1128c0a4c1a8c423c5c8c8c42100b1418a5989880eea960349a459447a4149c14b8d6640af2c5b31a44ec0d607fffdefdfd6ba56df95dcf565cf893d4c6637d4949c0c0d23cc9d8282931d93425d1282dd950cbc1ee70c6860af71fd65b667f7fd473a3d5476a07bf7d9cc164e1dc464eb51a7beb5ed64ec7ded86f3aa15b7b6ba22a35eeef965c3b472a70c61c99d44937d3be962bb224899899599a1a1a2459241b279a1a265b265b98a7a456f170300b003d202badc4c4c00000
default	7	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd0aae752304fb24c35b1b434314b4d314a36313333b14834304b4eb148334c4a4a354932146094605432e4e2e1e2e2905060d4603460b460146092605262e5624ecccb5362e7624dca2fca2cd6600c62e6982013c5c2d1b0983583510b22ad059336825bea85e4942491644b7333b32443a3243393143383145313cb346300
default	8	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb4eab914cc932c534d2c2d4dcc52538c924dcccc4c2c120dcc92532cd20c9392524d920c05182518950cb978b8b83824141835180d182d18059824989458b99813f3f294d8b95893f28b328b351883983926c844b170342c66cd60d482486bc1a48de0967a2139c50aa42649c4c8203529c5c230c5dc3429312935cd2025c9381900
default	9	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb4eab914cc932c534d2c2d4dcc52538c924dcccc4c2c120dcc92532cd20c9392524d920c05182518950cb978b8b83824141835180d182d18059824989458b99813f3f294d8b95893f28b328b351883983926c844b170342c66cd60d482486bc1a48de0967a2139c50a22992492646a6a6a6e699a9a66906c989a96646161649a0200
default	10	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b49a19b914cc932c534d2c2d4dcc52538c924dcccc4c2c120dcc92532cd20c9392524d920c05982418950cb978b8b83824141835180d182d1881624c4aac5c203394d8b95893f28b328b351883983926c844b170342c66cd60d4e2044b0b302a306ac1941871703009b11467e417782139c70aa42e49c4cc3031c52c25d530cd30d528c52039c53425d91200
default	11	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb5a6327229982759a69a585a9a98a5a618259b98999958241a9825a758a4192625a59a24190a304b30291972f17071714828306a301a305a300a3001c558b99813f3f294d8b9208669300631734c908962e16858cc9ac1a8c5099616605460d4e2862a01718c38389884588a33f20bbc901c1584c4ae60349a4594bba414b2acc5a4674c4fde7024f480d0a4e37afb4d194bd75864b4bcd3d13abfd6818f2f5b49c0c0d23cc9d8282931d93425d1282dd950cbe1f07dadce199b92da5e3c8e5d98c0a11c243579edfa5569928ce79ef11c49de1d7af5c5f665137f28141407aa7334eb1df5d854b75a7dc22afeada5bac2ff32e237cfe5b682f82549c4d8d4d438cddc222dc5dcd220c5c2c228d1ccc20c00
default	12	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd69acac8a5609e64996a62696962969a62946c62666662916860969c6291669894946a926428c02cc1a464c8c5c3c5c521a1c0a8c168c068c128c0041463e5624ecccb5362e78218a6c118c4cc3141268a85a361316b06a31627585a805181518b1baa04c431e2e060126229cec82ff04272541012bb82d1681651ee9252c8b216939e313d79c391d00342938eebed37652c5d6391d1f24e47ebfc5a073ebe6c2501034bf32463a3a4c464d39444a3b464432d87c3f7b53a676c4a6a7bf138766102877290d4e4b5eb57a549329e7bc673247977e8d517db974dfca150501ca8ced1ac77d46353dd6af509abf8b796ea0affcb88df3c973b49c424293531d530d9c032d12039d9d22c31d5cc280900
default	13	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd0cae35230304f4c3637b3b4483335343035494b35364f494c4e364d35374db44c354c32176094605492e5e212e200b1141835580498249882983926c844b170342c66cd60d462d06230821b6ac5cbc5929c539a24c49a975f5492e1856473928865aa89b98141a2b971aa598aa989519aa9654a0a00
default	14	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b4cab9140ccc1393cdcd2c2dd24c0d0d4c4dd2528dcd531293934d53cd4d132d530d93cc059824189564b9b88438041825181518355880224c41cc1c1364a258381a16b366306a7172814c1300ca6a311871703009b11467e41758f172b124e7942609b1e6e51795647821b9c00aa43e49c4d8c820d9ccc2d820c5c2c430cdd0d8d0282dc91000
default	15	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb526307229189827269b9b595aa4991a1a989aa4a51a9ba72426279ba69a9b265aa61a26990b304b3029c97271097108304a302a306ab0083049300531734c908962e16858cc9ac1a8c5c9c59c9897270094d5e2e682980de21871703009b11467e41758f172b124e7942609b1e6e51795647821b92708895dc168348b2827492914f0079e2e9029ad536d2ba8fd39edc30a35f30367cd6ea5854f4ba8cf487d2b764949c0c0d23cc9d8282931d93425d1282dd950cb61c3eb9dbeecfd0e019b6a5fc6a4c987961dfb71495d37c6a274dff93b374f9f923ccc13aeb661db2a954366a1a1917f72bdc4d7f23f93b0176fffe4252479fc4360338715c46b4922c9a966496916694916896696268906292646a92600
default	16	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd69ac0c8a560609e986c6e666991666a68606a92966a6c9e92989c6c9a6a6e9a68996a98642ec02cc1a424cbc525c421c028c1a8c0a8c122c024c114c4cc3141268a85a361316b06a316271773625e9e0050568b9b0b62368863c4c1c124c4529c915f60c5cbc5929c539a24c49a975f5492e185e49e20247605a3d12ca29c24a550c01f78ba40a6b44eb5ada0f6e7b40f2bd4cc0f9c35bb95163e2da13e23f5add8252501034bf32463a3a4c464d39444a3b464432d870daf77fab2f73b046caa7d1993261f5a76ecc72575dd188bd27de7efdc3c7d4af2304fb8da866dab540e99858646fec9f5125fcbff4cc25ebcfd939790e4f10f81cd1c49222916c94646c6461646499649898969c64626a66600
default	32	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b4eab8140c124d4d520c52d3520d0c4c8c4dcd524c2c532c0d5252cd532d2d8d2c120d92049824189514b9b884380418251815183558049825989598041883983926c844b170342c66cd60d412e0e24aca2fd135d04d4d2cae0429d5e2e402d92100d4a3c560c4c1c124c4529c915fe085e4102b90822411b364b354039364f3a43433131333633333a3346300
default	17	\\xc3698c1417c7be25cb6fb1091c68b15562e76014624ecccbd39ac0c8a560609e986c6e666991666a68606a92966a6c9e92989c6c9a6a6e9a68996a98642e202fc1a424cbc525c421c028c1a8c0a8c122c024c114c4cc3141268a85a361316b06a3162717c83801a0ac1637176b527e5166318863c4c1c124c4529c915f60c5cbc5929c539a24c49a975f5492e185e49a20247605a3d12ca29c24a55037f5b5ba7cddce5fdb92043b953e7d8d5c7d336d114bcd24f3bb0f6357cebeb0c65649c0c0d23cc9d8282931d93425d1282dd950cb218a7d518afcd48b750f2ede9b28c3ab26b7fcf4dbd4d74e6b38bd9771f1eddda1b945b0fff254bd29a71e8a55cdb3ecfab2754a981bdfb3ccd35db506b79b7f3e9acdc7eec0e0c5c4c4902462689a6a629462666894929c6a6e616c699e669a0c00
default	18	\\xc3698c1417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd63ac2c8a560609e986c6e666991666a68606a92966a6c9e92989c6c9a6a6e9a68996a98642e602fc1ac24cbc525c421c028c1a8c0a8c122c024c114c4cc3141268a85a361316b06a316271773625e9e0050568b9b0b62368863c4c1c124c4529c915f60c5cbc5929c539a24c49a975f5492e185e49e20247614123b4b0de84e3e2e46062190d9122c0a4c1a8c423c5c8c30c72b304a3131311a3056301acd22ca1b520a2536b90b3e329d3df02feecc4ad6c31146b73f0696f0372ff4ee5ea1f5236c26ff732501034bf32463a3a4c464d39444a3b464432d87a9b257debed5970a908fe19fe1b232e2b383f2fb5f1b26acdd515cc92db5a3764f66576758c18d3f9378d40d65ca52ff6b7dd9b4d7c6f8dd9ebd552d1f0de65bf73e647160f4626261481231354b32b24834334d3531333730374d354834320300
default	19	\\xc3ae5a8a8b63df92e5b7d8040eb4d82a7172300ab126e51765166b1d61e45230304f4c3637b3b4483335343035494b35364f494c4e364d35374db44c354c3217b097605692e5e212e2106094605460d460116092600a62e6982013c5c2d1b0983583518b938b39312f4f0028abc5cd05311bc431e2e060126229cec82fb0e2e56249ce294d1262cdcb2f2ac9f042724f10123b0a899da50674271f17238310c86c091605260d46211e2e4698e31518a59898180d182b188d6611e50d2985129bdc051f99ce1ef817776625ebe108a3db1f034bf89b177a77afd0fa113693ffb9928081a57992b1515262b2694aa2515ab2a196c354d92b6fdfea4b05c8c7f0cf705919f1d941f9fdaf0d13d6ee28aee496da51bb27b3ab33ace0c69f493cea863265a9ffb5be6cda6b63fc6ecfdeaa968f06f3ad7b1fb224891826275b261a5a269b5b5a181a9b98999b1aa75a56f170300b003d2027a7c4c4c00000
default	20	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd0aae552303636494a324a3530343536364b4b324b3234b6484e344c33b4344b4e4d4b491560946054d2e7e212e200b114183558049824989458b99813f3f294d8b95893f28b328b351883983926c844b170342c66cd60d482486bc1a48de0567a21392449c4d0c830d130d9c428d93c29c5d0d4dcd2d23c2d0500
default	21	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb46ab9148c8d4d92928c520d0c4d8d8dcdd292cc920c8d2d92130dd30c2dcd9253d352520518251895f4b9b88438402c05460d160126092625562ee6c4bc3c25762ed6a4fca2cc620dc620668e0932512c1c0d8b593318b520d25a306923b8955e480eb102a94912493432354c314d3534363530b2b048324e3634330700
default	22	\\x139242162fc849ac4c2d8acfcc2bcb045a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb46ab9148c8d4d92928c520d0c4d8d8dcdd292cc920c8d2d92130dd30c2dcd9253d352520518251895f4b9b88438402c05460d160126092625562ee6c4bc3c25762ed6a4fca2cc620dc620668e0932512c1c0d8b593318b520d25a306923b8955e480eb182482689a499982626a71a581827265b5aa62519581aa4a60000
default	23	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b41a19b9148c8d4d92928c520d0c4d8d8dcdd292cc920c8d2d92130dd30c2dcd9253d352520598241895f4b9b88438041825181518355880224c4aac5c201394d8b95893f28b328b351883983926c844b170342c66cd60d4e2044b0b00d56bc1941871703009b11467e417782139c60aa42e49c4ccc23435c92825d9d4d222cd2429d52cc5c4cc0200
default	24	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb526337229181b9b242519a51a189a1a1b9ba5259925191a5b24271aa6195a9a25a7a6a5a40a304b3029e97371097108304a302a306ab00830014558b99813f3f294d8b9204669300631734c908962e16858cc9ac1a8c509961600aad7e2862a01718c38389884588a33f20bbc909c1484c4ae60349a4594aba414d87fcefff1f049f813ed744fcef73d0e7cecd26d0c919ff6c64676a9312d66de97ab246060699e646c9494986c9a926894966ca8e5708c3539edd9fd8b7f2fe75b09952ddf6034e1be5baaefcc4347f8fdcfbe592157ee647cebf889bd6f6479f88c3f05ff5d752870f9a618a963df4e898acdec90fdfff32e8715c42f49228696c9a6c989a9c9868626168696a9c6661626c600
default	25	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd69accc8a5606c6c929464946a60686a6c6c9696649664686c919c6898666869969c9a96922ac02cc1a4a4cfc525c421c028c1a8c0a8c122c0041461e5624ecccb5362e78218a5c118c4cc3141268a85a361316b06a31627585a00a85e8b1baa04c431e2e060126229cec82ff04272521012bb82d1681651ae925260ff39ffc7c327e14fb4d33d39dff738f0b14bb731447eda1b1bd9a5c6b498795fae928081a57992b1515262b2694aa2515ab2a196c331d6e4b467f72ffebd9c6f2554b67c83d184fb6ea9be330f1de1f73ffb66855cb993f1ade327f6be91e5e133fe14fc77d5a1c0e59b62a48e7d3b252a36b343f6ffcfbb1c4922962646e6c96946c926c69669c6a926291666a68600
default	26	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd0cae75248b5484d3130b64c3337b330b2484a334832b6b0304d36334a3636b6344b4d491360946054d2e5e2e1e2e2905060d4603460b46014609260b2e2e162e2901362e2b0916054600a62e6982013c5c2d1b0983583518b418bc1086e891792d54922e6c9c94629a6a6a98989264946c986266969664600
default	27	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b42ab814522d52530c8c2dd3cccd2c8c2c92d20c928c2d2c4c93cd8c928d8d2dcd5253d2049824189574b978b8b83824141835180d182d1881624c563c5c4c1c72424c1c36128c0a4c41cc1c1364a258381a16b366306a7172814c17605460d46230e2e060126229cec82ff04272821548419248b2699a8591a5a581418aa165aab9798a4152a23900
default	28	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb526327229a45aa4a618185ba6999b59185924a51924195b5898269b19251b1b5b9aa5a6a409304b3029e972f17071714828306a301a305a300a30493059f1703171c8093171d848302a300531734c908962e16858cc9ac1a8c5c9c59c989727c0a8c0a8c5cd05b10bc431e2e060126229cec82ff04272501012bb82d16816516e92523055e82ebba1a5e07442359ce14de2ffba3537eb394e1f38e5df6cf023f498ce846b4a020696e649c6464989c9a629894669c9865a0edbaaa62d657de3d7e2a8a1ba8cd723bad5a3d5e130ef1e8d0d06bbd735aa4cabf9f46942adb960eedc12a90541f6a5ab720b7376b9656bd6feb69fcd5ebceda758098b15c42f4922a9a646a689c9a9c62666969686e6c6a9a6c986e600
default	29	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd69ac8c8a5906a919a62606c99666e66616491946690646c61619a6c66946c6c6c69969a9226c02cc1a4a4cbc5c3c5c521a1c0a8c168c068c128c024c164c5c3c5c42127c4c46123c1a8c014c4cc3141268a85a361316b06a316271773625e9e00a302a3163717c42e10c78883834988a53823bfc00bc9414148ec0a46a35944b9494ac154a1bbec869682d309d570863789ffebd6dcace7387de0947fb3c18fd0633a13ae290918589a27191b2525269ba6241aa5251b6a396cab9ab694f58d5f8ba386ea325e8fe8568f5687c3bc7b343618ec5ed7a832ade6d3a709b5e682b9734ba41604d997aeca2dccd9e596ad59fbdb7e367bf1b69f62252c492226c9164916c616a9a9a9a6a906496616668966a900
default	30	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd02ae552304834354931484d4b3530303136354b31b14cb1344849354fb5b434b2483448126094605452e4e212e200b114183558049825989598041883983926c844b170342c66cd60d412e0e24aca2fd135d04d4d2cae0429d562d06230825be585e4802411130b4b33738bb444939414636363034bcb44234b00
default	31	\\xc3252ec5c5b16fc9f25b6c02075a6c9538389884588a33f20bb44ab9140c124d4d520c52d3520d0c4c8c4dcd524c2c532c0d5252cd532d2d8d2c120d92041825189514b9b88438402c05460d1601660966252601c620668e0932512c1c0d8b593318b504b8b892f24b740d7453138b2b414ab518b4188ce056792139c00a4965928899a585999999b15192718aa961aaa945b2a9911100
default	42	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd04ae752304f4bb248343630314f323136324f4e31364a323231b34c4d3136483437374c136094605452e512e0e2e39090605460d4603460b4608c60146092600a62e6982013c5c2d1b0983583a980518b418bc1086eb8179295492289c9298666a9298966c916168946498616c6060600
default	43	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b40ab814ccd3922c128d0d4ccc934c8c8dcc93538c8d928c4ccc2c53538c0d12cdcd0dd3049824189554b904b8f838242418151835180d182d18231881e24c41cc1c1364a258381a16b3663015306a7172814c1500aad26230e2e060126229cec82ff042b2da0aa4204924d5dcd2d000082c8036a418a72426191ba40200
default	44	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb5da19b914ccd3922c128d0d4ccc934c8c8dcc93538c8d928c4ccc2c53538c0d12cdcd0dd3049825989454b904b8f838242418151835180d182d1823180598249882983926c844b170342c66cd602a60d4e2e4624ecccb1300aad2e2e682d801e21871703009b11467e4177821392408896d348b289748291c3a796f92b455d8e3f987af566cbc12aabada407907cbec804dfd8199a7f93a569b290918589a27017526269ba6241aa5251b6a39ac2ddcd37ab954844fa5da75d5978dd7d6ff517cf5e77b5b68f0df1b76f73e1f791ceb3e4b72df5bad9d1f2b35bbf2fe1fd831bffe1a5763d44401ae84750b58b2b5d7f059417c92246266646a9a946296646a90666a6a626492649c660400
default	45	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd66a67e452304f4bb248343630314f323136324f4e31364a323231b34c4d3136483437374c136096605252e512e0e2e39090605460d4603460b4608c60146092600a62e6982013c5c2d1b0983583a980518b938b39312f4f00a84a8b9b0b62078863c4c1c124c4529c915fe085e4902024b6d12ca25c22a570e8e4bd49d256618fe71fbe5ab1f14aa8ea6a03e51d2cb30336f507669ee6eb586da6246060699e04d499986c9a926894966ca8e5b0b6704febe552113e956ad7555f365e5bff47f1d59fef6da1c17f6fd8ddfb7ce471acfb2cc97d6fb5767eacd4eccafb7f60c7fcfa6b5c8d511305b812d62d60c9d65ec39724926866686c666262666a6e906c6161616c6960620800
default	46	\\xc3698c1417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd6dacdc8a5609e966491686c60629e64626c649e9c626c9464646266999a626c90686e6e9826602ac1aca4ca25c0c5c72121c1a8c0a8c168c068c118c128c024c114c4cc3141268a85a361316b065301a316271773625e9e005095163717c40e10c78883834988a53823bfc00bc9214148ec282476961ad0815c5c8c0c4220c314188504b818612e063a804983518a8991c980d1681651ae97527812e257cc2d317ffffd7f9c1eee955d06daeb2fb379549735334fcf13dcdafcd54449c0c0d23c09a83331d93425d1282dd950cb61e743cf55333c9b72567770adac6edfd6773abd923142c757ffb7d417eb4b06066d9bd7fe15df1263bcefc693c53aab4fda1f2b3bfcff5bc6e6577eaadf1a74e68bd6713830783131302689a41a25a798995b1a99981a1825275a5a24199b180300
default	47	\\xc3ae5a8a8b63df92e5b7d8040eb4d82a7172300ab126e51765166bed66e452304f4bb248343630314f323136324f4e31364a323231b34c4d3136483437374c133095605652e512e0e2e39090605460d4603460b4608c60146092600a62e6982013c5c2d1b0983583a980518b938b39312f4f00a84a8b9b0b62078863c4c1c124c4529c915fe085e49020247614123b4b0de8402e2e46062190610a8c42025c8c3017031dc0a4c128c5c4c864c068348b28d74b293c09f12be69698bffffe3f4e0ff7ca2e03edf597d93caacb9a99a7e7096e6dfe6aa2246060699e04d499986c9a926894966ca8e5b0f3a1e7aa199e4d39ab3bb85656b76feb3b9d5ec918a1e3abff5bea8bf5250383b6cd6bff8a6f8931de77e3c9629dd527ed8f951dfeff2d63f32b3fd56f0d3af345eb389244cc2c0dcc8d93cc53d32c5253528c2d8d52935293ab7838980580ce9792506262600000
default	48	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd0aae452b04c49323035364a323336b2304e3234363335b434344fb2b43033313330354a146094605452e6e211e202b1141835581c18059825989598045882983926c844b170342c66cd60d212e2e249ca2fd135d04dad28482d2a012a67d162d06230825be785e4882411736303338b44e3a45403232343435333338b645300
default	49	\\xc3252ec5c5b16fc9f25b6c02075a6c9538389884588a33f20bb42ab9142c53920c4c8d8d92cc8c8d2c8c930c8dcd4c0d2d0dcd932c2dcc4ccc0c4c8d12051825189594b97884b8402c05460d160746016609662526019620668e0932512c1c0d8b593398b484b87892f24b740d74532b0a528b4a80ca59b418b4188ce0d6792139c20a456d928841a289a9b1898191b9659a8179aa65aa695aa20100
default	64	\\xc3ae5a8a8b63df92e5b7d8040eb4d82a7172300ab126e51765166b1d63e452304d32323633b4b0b4b4b04cb3484b4a4c364e36484949b2343234484b4e36351660956056d2e4e211e2126094605460d4603160146092600a62e6982013c5c2d1b0983583a98a838b39b9b44088d1508b938b39312f4f00a8528b9b0b620f8863c4c1c124c4529c915fe085e49820247614123b4b1ba89a8b8b914108649802a3101f1723ccd50a4c1a8c524c8c4c064c5610810a46a3594479444aa1a8f140ccde292555d9f11ff82f17b2577230aa714f5ff563857a08f72567062d062501034bf3246323a06ed39444a3b464432d87e53b1a22ff1aabb55865b7e5dd3ce2ea9bc7e7d5b0e99768d04b4bc30b1a7bac321857df347adde177c2c37b2acfd9fb191973c4ec1f28eda96bf33ff4488e63850d7b9288514a8a514aa2998971a2895192a18181695aa245150f07b300d01f0c8c4a4c0c0c00
default	65	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd08ae7524831334f4a364f3132b4484cb2344849b334374f334c4c4d3432354b3236334e146094605492e5e212e200b1141835580498249882983926c844b170342c66cd60d462d06230821bea85645592485a9281a9516a7292b1a549b2451ad00213335300
default	66	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b432b81452cccc9392cd538c0c2d12932c0d52d22ccdcdd30c1353138d4ccd928ccd8c13059824189564b9b88438041825181518355880224c41cc1c1364a258381a16b366306a7172814c1300ca6a311871703009b11467e4177821596905529024626c926a6692946a6e609666666a68649a9492640c00
default	67	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb51a19b91452cccc9392cd538c0c2d12932c0d52d22ccdcdd30c1353138d4ccd928ccd8c13059825989464b9b8843804182518151835580498249882983926c844b170342c66cd60d4e2e4624ecccb1300ca6a717341cc06718c38389884588a33f20bbc901c1084c4ae60349a45941ba4146c8e3a3dbf237ba6dbb4a2f4be4c6b7b9ec9ecb8b79b0eb2cc9dbdb0eb44bff16d262501034bf32463a3a4c464d39444a3b464432d878cfb47f689bd7cd0329fe3cbfc823f66774552d412cfea3a6fb997e1b65173be736fdc9ba50f367c99bbf3ac5eba2887dc3187db3173d292bfa7b89ca9e60d6fd6b465b182f82549c4c23cc5ccc8d8c03029c5d022d9d43ccdc82cd51800
default	68	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd66a64e4524831334f4a364f3132b4484cb2344849b334374f334c4c4d3432354b3236334e146096605292e5e212e2106094605460d460116092600a62e6982013c5c2d1b0983583518b938b39312f4f0028abc5cd05311bc431e2e060126229cec82ff04272401012bb82d16816516e9052b039eaf4fc8eec996ed38ad2fb32aded7926b3e3de6e3ac83277f6c2ae13fdc6b79994040c2ccd938c8d9212934d53128dd2920db51c32ee1fd927f6f241cb7c8e2ff30bfe98dd1549514b3cabebbce55e86db46cdf9cebd716f963ed8f065eeceb37ae9a21c72c71c6ec7cc494bfe9ee272a69a37bc59d396254924c5243135cdd2d2d420d1d4c0d4c2c4d038d5320500
default	33	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb5a632722918249a9aa418a4a6a51a1898189b9aa59858a6581aa4a49aa75a5a1a59241a2409304b3029297271097108304a302a306ab00045989598041883983926c844b170342c66cd60d412e0e24aca2fd135d04d4d2cae0429d5e2e4624ecccb1300ead1e2e682d808e21871703009b11467e4177821392b08896d348b287749297c785667bd3a5eee56f8b9b2a677ecb3183cddffeba6724ee2eb74927591ca397d5d49c0c0d23cc9d8282931d93425d1282dd950cba1616f5185d3aa6f77d344623cd522972c4c108d969b7edee6dbb4823c8953451ebeae62bbbc1ad4a4e339569cf17de5b1fe6fe7df9ae33e7b447bca2e17cc546f8ee5b082f8244924d9d0cccc342935c930d53cd9dc32d5c4d8d2dc1c00
default	34	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd69acac8a56090686a9262909a966a6060626c6a96626299626990926a9e6a69696491689024c02cc1a4a4c8c525c421c028c1a8c0a8c1021461566212600c62e6982013c5c2d1b0983583514b808b2b29bf44d7403735b1b812a4548b938b39312f4f00a8478b9b0b62238863c4c1c124c4529c915fe085e4ac2024b6d12ca2dc25a5f0e1599df5ea78b95be1e7ca9adeb1cf62f074ffaf9bca3989afd349d6452ae7f4752501034bf32463a3a4c464d39444a3b464432d8786bd45154eabbedd4d1389f1548b5cb23041345a6efa799b6fd30af2244e1579f8ba8aedf26a50938ee75871c6f795c7fabf9d7f6b8efbec11ed29bb5c3053bd39962349c430d1c8dc32cdc024cdd028c9c2d2d0c4c0d0d40200
default	35	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd04ae6523034494c3435344d3232344db330314e32353231324c364c34b1b030353237b6106094605452e4e2e1e2e2905060d4603460b460146092600a62e6982013c5c2d1b09835813183518b418bc1086eb017927549229616a606e686a92629c9966626a6c946a626e66900
default	36	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b472b8140c4d12134d0d4d938c0c4dd32c4c8c934c8d4c8c0c930d134d2c2c4c8dcc8d2d049824189514b978b8b83824141835180d182d1881624c41cc1c1364a258381a16b3263066306a7172814c14605460d46230e2e060126229cec82ff042b2d60aa42049c4322dc5dcd238c5c03431d932c93411687b8a3900
default	37	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb59a19b9140c4d12134d0d4d938c0c4dd32c4c8c934c8d4c8c0c930d134d2c2c4c8dcc8d2d049825989414b978b8b83824141835180d182d180598249882983926c844b170342c664d60cc60d4e2e4624ecccb13605460d4e2e682980fe21871703009b11467e4177821392208896d348b28574829345bed9c67e8b2ffce8d85cb1b66df6838fb9853b9c4f859d5f6a38fac0f7f747cebab246060699e646c9494986c9a926894966ca8e5a0aed4176ae22359b5bd2b5eee95c68d86ce98f688cc1d3c3f9e4e7bedacfbf38dda36a1924933fccce53292347c4cd27af7eff99e363d35b5ea8fb05b0def243e673e2b884f92444c92cc92cd2dcd4c8d2d130dd34c2d4c4dcd8c9300
default	38	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd66a66e4523034494c3435344d3232344db330314e32353231324c364c34b1b030353237b6106096605252e4e2e1e2e2905060d4603460b460146092600a62e6982013c5c2d1b09835813183518b938b39312f4f805181518b9b0b623e8863c4c1c124c4529c915fe085e4882024b6d12ca25c21a5d06cb5739ea1cbfe3b37162e6f987da3e1ec634ee512e36755db8f3eb23efcd1f1adaf928081a57992b1515262b2694aa2515ab2a19683ba525fa8898f64d5f6ae78b9571a371a3a63da233277f0fc783aedb5b3eecf376adb844a26cdf03397cb48d2f03149ebddbfe77bdaf4d4d4aa3fc26e35bc93f89cf992440c0dd2ccd3806e33484d4a4e354a334cb630b60000
default	39	\\xc3698c1417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd6dacec8a560689298686a689a6464689a6661629c646a646264986c98686261616a646e6c21c02ac1aca4c8c5c3c5c521a1c0a8c168c068c128c024c114c4cc3141268a85a361316b026306a316271773625e9e00a302a3163717c47c10c78883834988a53823bfc00bc9114148ec282476961ad0715c5c8c0c4220c314188504b81861ae95605460d260946262643260349a4594cba514f20e5d993c596757dd2a764df6fbca62539c2f49a7aba6adb299f659207309fbbf574a020696e649c6464989c9a629894669c9865a0e978fcce2dea62462f3acdd6086d62391bdd1ba0bccf8baf6bf178b576496b97c5dd47da1c99b17d72609c9e8eba93f9ab5ebfac1e0174eaf449a99e785fe63fec87e82cf81c18b89813149c4c428d5d2d2d4dcd43cd9d23cd1222d2925d5d81400
default	40	\\xc3ae5a8a8b63df92e5b7d8040eb4d82a7172300ab126e51765166b6d67e4523034494c3435344d3232344db330314e32353231324c364c34b1b030353237b6106095605652e4e2e1e2e2905060d4603460b460146092600a62e6982013c5c2d1b09835813183518b938b39312f4f805181518b9b0b623e8863c4c1c124c4529c915fe085e48820247614123b4b0de8382e2e46062190610a8c42025c8c30d74a302a3069304a31313219301acd22cae5520a7987ae4c9eacb3ab6e15bb26fb7d65b129ce97a4d355d356d94cfb2c90b984fddf2b2501034bf32463a3a4c464d39444a3b464432d87cb4766716f5312b179d66e3043eb91c8de68dd05667c5dfbdf8bc52b32cb5cbe2eeabed0e4cd8b6b938464f4f5d41fcdda75fd60f00ba75722cdccf342ff317f643fc19724926c6e69696a646c6a9266669694946a6266606854c5c3c12c00723ea31213030300
default	41	\\x131242162fcbcf4c494d91e2e2d8b764f92d3681032db64a1c1c4c422cc519f9055abb18b9140c4d12134d0d4d938c0c4dd32c4c8c934c8d4c8c0c930d134d2c2c4c8dcc8d2d04d824989514b978b8b83824141835180d182d180598249882983926c844b170342c664d60cc60d4e2e4624ecccb13605460d4e2e6624dca2fca2c06718ce0b67921b92108891d85c4ce52e36014e2e26264100219a6c02824c0c5c82804314d8251814983518a8991c980b18191d16816518e975238669db4f347486eadc0abb5291a59d609a587cd8be29c8d0dfb8ea8f49dfacbc7a0246060699e646c9494986c9a926894966ca8e5702ef4dce5920d976a36476cb2f62b336af40c99e1aa5c7a49a174efba86c7a5a76b434b4e1a3e6658b4b67001ebbf83eb9ceef75cc993383531f9da1d21e363c26a7f9983d812154a80d19f2462699064949662606694926861946c609e6299920c00
default	50	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b49a18b9142c53920c4c8d8d92cc8c8d2c8c930c8dcd4c0d2d0dcd932c2dcc4ccc0c4c8d12059824189594b97884b804182518151835581c18059825989598045882983926c844b170342c66cd60d212e2e249ca2fd135d04dad28482d2a012a67d1e2e402592400d4a7c560c4c1c124c4529c915fe085e41a2b90822491c4341313e31403c3240b4b9364430373e364136300
default	51	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb56632722958a62419981a1b2599191b591827191a9b991a5a1a9a27595a98999819981a250a304b30292973f1087109304a302a306ab0383002c5989598045882983926c844b170342c66cd60d212e2e249ca2fd135d04dad28482d2a012a67d1e2e4624ecccb1300ead3e2e682d80ae21871703009b11467e4177821392d08896d348b28b74929f8d78b3f705f98c3fc43b5e994d7f14b4619cdd727eecc732f595c642b68aec42baf246060699e04342431d93425d1282dd950cb617299b37b951d638fefc143db048284923fffe43fb5c2ff5488e6ec098ba6fb89cf2f4fce3fe676593e5bc2e2c6d986e5b7ba7b26ae9b79e3cb8feab7ce53048f3705335a417c9224629664629e9264919266969664619e64989264990800
default	52	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd69ac9c8a560999264606a6c9464666c64619c64686c666a6869689e646961666266606a9428c02cc1a4a4ccc523c425c028c1a8c0a8c1e2c0081463566212600962e6982013c5c2d1b0983583494b888b2729bf44d74037b5a220b5a804a89c458b938b39312f4f00a84f8b9b0b622b8863c4c1c124c4529c915fe085e4b42024b6d12ca2dc26a5e05f2ffec07d610ef30fd5a6535ec72f1965345f9fb833cfbd647191ada0b912afbc928081a57912d090c464d39444a3b464432d87c965ceee55768c3dbe070f6d1308124afefc93ffd40aff53219ab3272c9aee273ebf3c39ff98db65f96c098b1b671b96dfeaee99b86ee68d2f3faadf3a4f113cde14cc9824626266926864969c92626c646c946a94949a66620100
default	53	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd04ae45248334a33b1304d35344b35354d4b4b4b4c4e3531304d4c3131b04c35484c4931106094605492e7e2e1e2e2905060d4603460b460146092600a62e6982013c5c2d1b0983583518b418bc1086eac1792654922e6c9296616a9a929062969962949c9069616a98600
default	54	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b4b2b814d28cd24c2c4c530dcd524d4dd3d2d21293534d0c4c13534c0c2c530d1253520c0498241895e4b978b8b83824141835180d182d1881624c41cc1c1364a258381a16b366306a717281cc13605460d46230e2e060126229cec82ff042b2d40aa42049c4c4c2c0c820c9d4c0c430d9d434d5d20468993900
default	55	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb59a19b914d28cd24c2c4c530dcd524d4dd3d2d21293534d0c4c13534c0c2c530d1253520c0498259894e4b978b8b83824141835180d182d180598249882983926c844b170342c66cd60d4e2e4624ecccb13605460d4e2e682980ee21871703009b11467e4177821392108895dc168348b28574829fce6aafe16efeead9116c77fa577f62725b9d9713dd9e2fbcff0329bbcded7e0b34f49c0c0d23cc9d8282931d93425d1282dd950cb61c7a4c8470ffc63039576ff7c3de3d6fc88dab61dde53e63368abdc997e2030fdece3c7da97d86ef33faf6590626e9db0f0e3c9e75cb9ef56ee2dbd7560b2da17a7433ff8ad207e491249b53037363031494b324cb2303149354b34b5300200
default	56	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd66a66e45248334a33b1304d35344b35354d4b4b4b4c4e3531304d4c3131b04c35484c4931106096605292e7e2e1e2e2905060d4603460b460146092600a62e6982013c5c2d1b0983583518b938b39312f4f805181518b9b0b623a8863c4c1c124c4529c915fe085e48420247605a3d12ca25c21a5f09babfa5bbcbbb7465a1cff95ded99f94e466c7f5648bef3fc3cb6cf27a5f83cf3e2501034bf32463a3a4c464d39444a3b464432d871d93221f3df08f0d54dafdf3f58c5bf3236adb76784f99cfa0ad7267fa81c0f4b38f1f6b5f62bbcdffbc96418ab975c2c28f279f73e5be5bb9b7f4d681c96a5f9c0efde04f123135001a666a9198646c919c6a9a98649494640a00
default	57	\\x139242162fc849ac4c2d8a4fcd4a4d065a21c5c5b16fc9f25b6c02075a6c9538389884588a33f20bb40e317229a419a5995898a61a9aa59a9aa6a5a52526a79a189826a6981858a61a24a6a41808b04b302bc973f17071714828306a301a305a300a3049300531734c908962e16858cc9ac1a8c5c9c59c989727c0a8c0a825c8c59a945f94590ce240941bc16df442724710123b0a899da5cdc12cc4c5c5c8200432528151888f8b91510862a6029306a314132393018b1544a082d16816519e905258159bccc47aa9cb58cc67d961b6beb0c474f13689444b7eb5132681f167b6dade501230b0344f32364a4a4c364d49344a4b36d472f8eee2ee61bfe056a45a5b4320d30d2e87db7646c536faf73771779fbfb9a169d1249eb0e207cb0edee033fefbbe303ced7ad2d15f6bd630b1dcb2981b706b71c3e255fc5057063127e5972489a4261b9a5a269b59981ba49924a72419279927a60200
default	58	\\xc3ae5a8a8b63df92e5b7d8040eb4d82a71703009b11467e417681d62e45248334a33b1304d35344b35354d4b4b4b4c4e3531304d4c3131b04c35484c4931106097605692e7e2e1e2e2905060d4603460b460146092600a62e6982013c5c2d1b0983583518b938b39312f4f805181514b908b3529bf28b318c481283782dbe885e48e20247614123b4b9b8359888b8b91410864a402a3101f1723a310c44c05260d462926462603162b884005a3d12ca23c21a5b02a369989f55297b198cfb2c36c7d6189e9e26d128996fc6a274c02e3cf6cb5bda1246060699e646c9494986c9a926894966ca8e5f0ddc5ddc37ec1ad48b5b68640a61b5c0eb7ed8c8a6df4ef6fe2ee3e7f7343d3a2493c61c50f961dbcc167fcf77d6178daf5a4a3bfd6ac6162b9653137e0d6e286c5abf89344d2128d939392532d2c92d20c8d80ecc4c464c32a1e0e6601a03f98189598181800
default	59	\\xc36aa11417c7be25cb6fb1091c68b155e2e060126229cec82fd0cae652304d32323633b4b0b4b4b04cb3484b4a4c364e36484949b2343234484b4e36351660946054d2e4e211e202b1141835580c180598249882983926c844b170342c66cd60aae2e0624e2e2d106234d462d06230825be085646d92488ab979b2b181a559aab9a189b949b2b98559922900
default	60	\\xc3252ec5c5b16fc9f25b6c02075a6c95d83918859813f3f2b44ab8144c938c8ccd0c2d2c2d2d2cd32cd29212938d930d5252922c8d0c0dd292934d8d059824189534b97884b804182518151835580c1881624c41cc1c1364a258381a16b366305571703127971608311a6a7172814c1600aad46230e2e060126229cec82ff042b2de0aa42049c420d922d93cd12035d924d5c2c2d8c2d4d0d0d00800
default	61	\\xc3252ec5c5b16fc9f25b6c02075a6c95383918855893f28b328bb57a19b9144c938c8ccd0c2d2c2d2d2cd32cd29212938d930d5252922c8d0c0dd292934d8d059825989434b97884b804182518151835580c180598249882983926c844b170342c66cd60aae2e0624e2e2d106234d4e2e4624ecccb1300aad4e2e682d803e21871703009b11467e4177821392608895dc168348b28f748296cf193702c2d13907ec1e4c770febb8d7fbdf35d75ae359fcade4a6dab4afd3cc34849c0c0d23cc9d808a8db3425d1282dd950cbe131cfcddf2e76112ffa1e45fe3bd3dd26189dc7b5cf6693b30bc72b63af46d3fdc5cd87c57bbb175c60dc57772240dee3df1d8127c7bb8f34ec70179dfbac3c4e5686dd0ae2972411a324732343230b43c3c4248b6473a0bb8c530d00
default	62	\\xc36ab61417c7be25cb6fb1091c68b155e2e46014624dca2fca2cd6ea65e452304d32323633b4b0b4b4b04cb3484b4a4c364e36484949b2343234484b4e36351660966052d2e4e211e2126094605460d4603160146092600a62e6982013c5c2d1b0983583a98a838b39b9b44088d1508b938b39312f4f00a8528b9b0b620f8863c4c1c124c4529c915fe085e49820247605a3d12ca2dc23a5b0c54fc2b1b44c40fa05931fc3f9ef36fef5ce77d5b9d67c2a7b2bb5ad2af5f30c232501034bf3246323a06ed39444a3b464432d87c73c377fbbd845bce87b14f9ef4c779b60741ed73e9b4dce2e1caf8cbd1a4df717371f16efed5e7081715fdd8900798f7f77049e1cef3ed2b0c35d74eeb3f2385919f6249124b3b4c4347383c42423030b039314134bcb546300
default	63	\\x1312858817e42456a616e915a516e4834c97e2e2d8b764f92d3681032db64afc1c4c42dcd908c72689a459245b2426a6241a99192719981ba61a271a1a6649a41a9b261b581a181b1b5958189a1ba5241a9b27a719a4240300
default	69	\\x43353b31291f64b61417c7be25cb6fb1091c68b155e2e060126229cec82fd05ac8c8a59062669e946c9e62646891986469909266696e9e6698989a68646a96646c669c28c02ec1a224cbc525c421c028c1a8c0a8c122c024c114c4cc3141268a85a361316b06a316271773625e9e0050568b9b8b1568656631886304b7c90bc9fe20247614123b4b88834589273927bf38332f5da1243337d580b582d16816516e945228f25b9ec01efee8e38d7d66799b7776ef3ef2bfbb983ba2ab72e134c737d57fe4f494040c2ccd938c8d9212934d53128dd2920db51c6e5c34391fb24cd841e4c86fc519f1ba1fba22de783c6ddec0c4ffbceef5d5c787a3feda5cfc73d674eef2d039292b8e9de25f3d959bc3694fe89ed439ae52195973221983509c9b24626169616a649a6c66629902746c9ab9a9b18565150f07b300a3141313a31213030300
\.


--
-- Data for Name: feed_horizons; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feed_horizons (tenant, "position") FROM stdin;
\.


--
-- Data for Name: friends; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.friends (tenant, player_id, friend_id, state, since) FROM stdin;
club	boris	ann	1	1800000000001
club	ann	boris	1	1800000000001
club	vera	ann	2	1800000000001
club	ann	vera	3	1800000000001
\.


--
-- Data for Name: granted_entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.granted_entries (tenant, hold_id, player_id, pool, match_id, expires_at, state, release_cause, seat, tournament_id) FROM stdin;
club	ann-1	ann		cc91b2fb4bca5d1a4abb1302e0db1dc6	1800000362001	3	0	0	
club	boris-2	boris		cc91b2fb4bca5d1a4abb1302e0db1dc6	1800000362001	3	0	1	
club	ann-3	ann		c45963d35f64a2bb84fe54714d032343	1800000362001	3	0	0	
club	boris-4	boris		c45963d35f64a2bb84fe54714d032343	1800000362001	3	0	1	
\.


--
-- Data for Name: hidden_players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.hidden_players (tenant, player_id) FROM stdin;
\.


--
-- Data for Name: history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.history (tenant, player_id, "position", match_id, mu_before, sigma_before, mu_after, sigma_after, counted, ended_at, beaten) FROM stdin;
club	ann	5	\\x0ce43c1ec83929689d29783edfc5de35	\N	\N	\N	\N	\\x08061801	\N	\N
club	vera	5	\\x0ce43c1ec83929689d29783edfc5de35	25000000	8333333	22364611	8065901	\\x080411000000000000f03f2001	\N	\N
club	ann	18	\\x7459086f88d11e8dd99f4d2d900583b4	\N	\N	\N	\N	\\x08061801	\N	\N
club	boris	18	\\x7459086f88d11e8dd99f4d2d900583b4	25000000	8333333	22364611	8065901	\\x080411000000000000f03f2001	\N	\N
club	ann	30	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	25000000	8333333	27399865	8058128	\\x080111000000000000f03f1801	\N	\N
club	boris	30	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	22364611	8065901	20116291	7824805	\\x080411000000000000f03f2001	\N	\N
default	ann	6	\\x54bd302e599b76811f9564b0b599cafa	25000000	8333333	22364611	8065901	\\x080111000000000000f03f2001	\N	\N
default	boris	6	\\x54bd302e599b76811f9564b0b599cafa	25000000	8333333	27635389	8065901	\\x080111000000000000f03f1801	\N	\N
default	ann	19	\\x07ac7698f51054fe37dacc5e75a9e1b7	25000000	8333333	22364611	8065901	\\x080111000000000000f03f2001	\N	\N
default	boris	19	\\x07ac7698f51054fe37dacc5e75a9e1b7	25000000	8333333	27635389	8065901	\\x080111000000000000f03f1801	\N	\N
default	ann	40	\\x14aa515b215f843b52421c1a48852738	\N	\N	\N	\N	\\x080a	\N	\N
default	boris	40	\\x14aa515b215f843b52421c1a48852738	\N	\N	\N	\N	\\x080a	\N	\N
default	ann	47	\\x7fb8a3047b4327cd32b2469ed30a771f	\N	\N	\N	\N	\\x08021801	\N	\N
default	boris	47	\\x7fb8a3047b4327cd32b2469ed30a771f	\N	\N	\N	\N	\\x08022001	\N	\N
default	ann	58	\\xf2f485e16e55ffface405ad409e0add0	22364611	8065901	25411309	7822887	\\x080111000000000000f03f1801	\N	\N
default	boris	58	\\xf2f485e16e55ffface405ad409e0add0	27635389	8065901	24588691	7822887	\\x080411000000000000f03f2001	\N	\N
default	ann	64	\\x5b236189989f8fbac3c0ddb9210fcc53	22364611	8065901	25411309	7822887	\\x080111000000000000f03f1801	\N	\N
default	boris	64	\\x5b236189989f8fbac3c0ddb9210fcc53	27635389	8065901	24588691	7822887	\\x080411000000000000f03f2001	\N	\N
default	ann	69	\\xd67bc7d218ab90df977f1aea256b363a	\N	\N	\N	\N	\N	\N	\N
default	boris	69	\\xd67bc7d218ab90df977f1aea256b363a	\N	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: match_incidents; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.match_incidents (match_id, "time", serial, player_id, dropped, payload, secret) FROM stdin;
\\x54bd302e599b76811f9564b0b599cafa	1800000062001	1012618376180628988	ann	0	\\x080128fcb126520c343630303830303338663836	\N
\\x54bd302e599b76811f9564b0b599cafa	1800000062001	1012618376180628990	boris	0	\\x080128feb126520c343630303830303338663836	\N
\\x7b9e49946ed2c46648a06cd8f1bbe4b1	1800000062001	1012618376180628992	ann	0	\\x08012880b226520c343630303830303338663836	\N
\\x7b9e49946ed2c46648a06cd8f1bbe4b1	1800000062001	1012618376180628994	boris	0	\\x08012882b226520c343630303830303338663836	\N
\\x07ac7698f51054fe37dacc5e75a9e1b7	1800000062001	1012618376180628996	ann	0	\\x08012884b226520c343630303830303338663836	\N
\\x07ac7698f51054fe37dacc5e75a9e1b7	1800000062001	1012618376180628998	boris	0	\\x08012886b226520c343630303830303338663836	\N
\\x334bb2e015336fb6b138ca1f196cefde	1800000062001	1012618376180629000	ann	0	\\x08012888b226520c343630303830303338663836	\N
\\x334bb2e015336fb6b138ca1f196cefde	1800000062001	1012618376180629002	boris	0	\\x0801288ab226520c343630303830303338663836	\N
\\xe8ed039f76828bf0b3885c62c3396edf	1800000062001	1012618376180629004	ann	0	\\x0801288cb226520c343630303830303338663836	\N
\\xe8ed039f76828bf0b3885c62c3396edf	1800000062001	1012618376180629006	boris	0	\\x0801288eb226520c343630303830303338663836	\N
\\x0a54d0efe004356d49d90de7e9928a0b	1800000062001	1012618376180629008	boris	0	\\x08012890b226520c343630303830303338663836	\N
\\x0a54d0efe004356d49d90de7e9928a0b	1800000062001	1012618376180629010	ann	0	\\x08012892b226520c343630303830303338663836	\N
\\x14aa515b215f843b52421c1a48852738	1800000062001	1012618376180629012	ann	0	\\x08012894b226520c343630303830303338663836	\N
\\x14aa515b215f843b52421c1a48852738	1800000062001	1012618376180629014	boris	0	\\x08012896b226520c343630303830303338663836	\N
\\x7fb8a3047b4327cd32b2469ed30a771f	1800000062001	1012618376180629016	ann	0	\\x08012898b226520c343630303830303338663836	\N
\\x7fb8a3047b4327cd32b2469ed30a771f	1800000062001	1012618376180629018	boris	0	\\x0801289ab226520c343630303830303338663836	\N
\\x9db0532b63283b13651917b98646052a	1800000062001	1012618376180629020	ann	0	\\x0801289cb226520c343630303830303338663836	\N
\\x9db0532b63283b13651917b98646052a	1800000062001	1012618376180629022	boris	0	\\x0801289eb226520c343630303830303338663836	\N
\\xf2f485e16e55ffface405ad409e0add0	1800000062001	1012618376180629024	ann	0	\\x080128a0b226520c343630303830303338663836	\N
\\xf2f485e16e55ffface405ad409e0add0	1800000062001	1012618376180629026	boris	0	\\x080128a2b226520c343630303830303338663836	\N
\\x5b236189989f8fbac3c0ddb9210fcc53	1800000062001	1012618376180629028	ann	0	\\x080128a4b226520c343630303830303338663836	\N
\\x5b236189989f8fbac3c0ddb9210fcc53	1800000062001	1012618376180629030	boris	0	\\x080128a6b226520c343630303830303338663836	\N
\\x5b236189989f8fbac3c0ddb9210fcc53	1800000062001	1012618376180629031	boris	0	\\x08031a0a08bea4a7da0610c0843d	\\x7a5c962a9a206005ebafdbb049100e8b363c628ac8bffe1b7d978c6bccf047d58b430dad48e761ce0ff745154dc11f7d13bcba39e8bcd1daf1fd387783c5eb2705570c7ef13e961d78d82ba1
\\xd67bc7d218ab90df977f1aea256b363a	1800000062001	1012618376180629033	boris	0	\\x080128a9b226520c343630303830303338663836	\N
\\xd67bc7d218ab90df977f1aea256b363a	1800000062001	1012618376180629035	ann	0	\\x080128abb226520c343630303830303338663836	\N
\\xe8ed039f76828bf0b3885c62c3396edf	1800000062101	1012618376180629036		0	\\x08075a0473686f706000	\N
\\x9db0532b63283b13651917b98646052a	1800000062101	1012618376180629037		0	\\x08075a0473686f706001	\N
\\x7b9e49946ed2c46648a06cd8f1bbe4b1	1800000062101	1012618376180629038		0	\\x08075a0473686f706000	\N
\\x334bb2e015336fb6b138ca1f196cefde	1800000062101	1012618376180629039		0	\\x08075a0473686f706000	\N
\\x0a54d0efe004356d49d90de7e9928a0b	1800000062101	1012618376180629040		0	\\x08075a0473686f706001	\N
\\x7b9e49946ed2c46648a06cd8f1bbe4b1	1800000062101	1012618376180629041	ann	0	\\x08022880b226320d5348555454494e475f444f574e	\N
\\x7b9e49946ed2c46648a06cd8f1bbe4b1	1800000062101	1012618376180629042	boris	0	\\x08022882b226320d5348555454494e475f444f574e	\N
\\x334bb2e015336fb6b138ca1f196cefde	1800000062101	1012618376180629043	ann	0	\\x08022888b226320d5348555454494e475f444f574e	\N
\\x334bb2e015336fb6b138ca1f196cefde	1800000062101	1012618376180629044	boris	0	\\x0802288ab226320d5348555454494e475f444f574e	\N
\\xe8ed039f76828bf0b3885c62c3396edf	1800000062101	1012618376180629045	ann	0	\\x0802288cb226320d5348555454494e475f444f574e	\N
\\xe8ed039f76828bf0b3885c62c3396edf	1800000062101	1012618376180629046	boris	0	\\x0802288eb226320d5348555454494e475f444f574e	\N
\\x0a54d0efe004356d49d90de7e9928a0b	1800000062101	1012618376180629047	ann	0	\\x08022892b226320d5348555454494e475f444f574e	\N
\\x0a54d0efe004356d49d90de7e9928a0b	1800000062101	1012618376180629048	boris	0	\\x08022890b226320d5348555454494e475f444f574e	\N
\\x9db0532b63283b13651917b98646052a	1800000062101	1012618376180629049	ann	0	\\x0802289cb226320d5348555454494e475f444f574e	\N
\\x9db0532b63283b13651917b98646052a	1800000062101	1012618376180629050	boris	0	\\x0802289eb226320d5348555454494e475f444f574e	\N
\.


--
-- Data for Name: match_reviews; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.match_reviews (match_id, deal, payload) FROM stdin;
\\x7fb8a3047b4327cd32b2469ed30a771f	0	\\x0a3e1001180420012a0712050a030a013c320712050a030a012b39ab3e575bb1bfec3f41e71da7e8482ee93f4960764f1e166abd3f511a51da1b7c61a23f58020a39100218052a0712051a030a014c3204120222003907ce1951da1bd83f41f9a067b3ea73d53f4944696ff085c9a43f51a089b0e1e995a23f58010a3a1003180620012a0812061204084c103d320412022200395839b4c876beeb3f4104560e2db29deb3f49613255302aa9733f5120d26f5f07ce993f0a3c1004180720012a0812061204083c103e3204120222003989d2dee00b93eb3f41b37bf2b0506bde3f49744694f6065fd83f51cf66d5e76a2ba63f58030a2b100518082a0412022a00320412022a0039e7fba9f1d24dd63f41e7fba9f1d24dd63f517b14ae47e17a943f0a3c1006180920012a0712050a030a012a320712050a030a012b3916fbcbeec9c3de3f41b003e78c28edd93f4955c1a8a44e40b33f51d656ec2fbb27bf3f0a311007180a2a0712051a030a011a320712051a030a011a390c93a9825149d53f410c93a9825149d53f517b14ae47e17a943f0a401008180b20012a0812061204082a102e320812061204082a102c39a4dfbe0e9c33de3f419031772d211fd43f49d34d62105839c43f51c442ad69de71ba3f58020a3a1009180c20012a0412022200320812061204081a101c39a60a46257502d23f41849ecdaacfd5ce3f49ec2fbb270f0ba53f5101de02098a1fb33f0a37100a180d2a0712050a030a014e320412022a00396ade718a8ee4d63f41a60a46257502d63f49e63fa4dfbe0e8c3f51454772f90fe9b73f0a3a100b180e2a0712050a030a011e320712050a030a01293955c1a8a44e40e93f41b1506b9a779ce63f49aa8251499d80b63f516f8104c58f31b73f0a39100c180f20012a0412022200320712051a030a014e39151dc9e53fa4d73f4122fdf675e09cd13f496f8104c58f31b73f51925cfe43faedbb3f0a2d100d18102a0412022a00320412022a00396ea301bc0512e43f416ea301bc0512e43f517b14ae47e17a943f60010a3c100e18112a0712050a030a011d320912070a050a031929493963ee5a423ee8e53f4172f90fe9b7afe33f49a01a2fdd2406b13f51fe43faedebc0c13f0a3c100f181220012a0412022200320812061204081d101e39371ac05b2041e33f415bb1bfec9e3cd03f499be61da7e848d63f5188f4dbd78173b63f58030a2d101018132a0412022a00320412022a0039e7fba9f1d24de23f41e7fba9f1d24de23f517b14ae47e17a943f60010a3e101118142a0712050a030a013b320912070a050a0319294939d7a3703d0ad7e13f41d34d62105839dc3f49713d0ad7a370bd3f514e62105839b4b83f58020a3f1012181520012a0712051a030a012b320812061a040a022b4b397fd93d7958a8e53f411ea7e8482effdd3f494a7b832f4ca6ca3f51a54e401361c3b33f58030a2d101318162a041202220032041202220039c9e53fa4dfbed63f41c9e53fa4dfbed63f517b14ae47e17a943f60010a391014181720012a0412022a00320712050a030a014b397cf2b0506b9adf3f4192cb7f48bf7ddd3f4976711b0de02da03f5173d712f241cfb63f0a331015181820012a0712050a030a011c320712050a030a011c39e4141dc9e53fe03f41e4141dc9e53fe03f517b14ae47e17a943f0a3a101618192a0412022200320812061204081c103939bc0512143fc6e63f41068195438b6cd33f49d734ef384547da3f51a1d634ef3845b73f58030a2d1017181a20012a0412022a00320412022a0039a089b0e1e995de3f41a089b0e1e995de3f517b14ae47e17a943f0a331018181b20012a0712050a030a014b320712050a030a014b39b84082e2c798e13f41b84082e2c798e13f517b14ae47e17a943f0a3a1019181c2a0812061204084b103b3204120222003901de02098a1feb3f4132772d211ff4e03f4903780b24287ed43f51f697dd938785ba3f58030a2f101a181d20012a0412022a00320412022a0039f775e09c11a5e13f41f775e09c11a5e13f517b14ae47e17a943f60010a3c101b181e2a0712050a030a012b320712050a030a012939f54a598638d6e33f411895d4096822d43f495c8fc2f5285cd33f51e5f21fd26f5fc73f58030a35101c181f20012a0812061204082b102c320812061204082b102c39029a081b9e5ee93f41029a081b9e5ee93f517b14ae47e17a943f0a30101d18202a0412022a00320712050a030a011c393255302aa913e23f497b832f4ca60ae23f5139d6c56d3480b73f58030a35101e182120012a0812060a040a021a2a320812060a040a021a2a3924b9fc87f4dbe93f4124b9fc87f4dbe93f517b14ae47e17a943f0a30101f18222a0712051a030a014a32041202220039c58f31772d21db3f494a7b832f4ca6da3f51a60a46257502aa3f58030a3c1020182320012a0412022200320812061204082a102e394bc8073d9b55eb3f412f6ea301bc05e83f491cebe2361ac0bb3f517fd93d7958a8b53f58020a2d102118242a0412022a00320412022a003962a1d634ef38e13f4162a1d634ef38e13f517b14ae47e17a943f60010a33102218252a0712050a030a014d320712050a030a012939d0d556ec2fbbdf3f498048bf7d1d38df3f517b14ae47e17a943f58030a3c1023182620012a0412022200320812061204084d104e3989d2dee00b93ef3f41fbcbeec9c342e93f492f6ea301bc05ca3f513f575bb1bfecae3f58030a2d102418272a0412022a00320412022a00393d9b559fabadc83f413d9b559fabadc83f517b14ae47e17a943f60010a33102518282a0712050a030a012d320712050a030a01293982734694f606db3f492b1895d40968da3f517b14ae47e17a943f58030a3c1026182920012a0412022200320812061204082d102e39000000000000f03f417daeb6627fd9e73f49091b9e5e29cbd03f517b14ae47e17a943f58030a2d1027182a2a0412022a00320412022a00398e75711b0de0e13f418e75711b0de0e13f517b14ae47e17a943f60010a3f1028182b2a0812060a040a023949320912070a050a0319294939d3dee00b93a9d23f41c0ec9e3c2cd4ca3f49a913d044d8f0b43f517b14ae47e17a943f58010a2f1029182c20012a0412022200320412022200398d976e1283c0ea3f418d976e1283c0ea3f517b14ae47e17a943f60010a39102a182d2a0412022a00320712050a030a0129398351499d8026e83f414182e2c798bb963f49029a081b9e5ee73f517b14ae47e17a943f58030a31102b182e2a0712050a030a011b320712050a030a011b396688635ddc46d33f416688635ddc46d33f517b14ae47e17a943f0a2e102c182f20012a0812061204081b1039320812061204081b103939000000000000f03f41000000000000f03f68010a1a102d18302a0812060a040a021929320812060a040a02192968010a30102e183120012a08120612040829102a3208120612040829102e39000000000000f03f49000000000000f03f580368010a14102f183220012a041202220032041202220068010a2a103018332a0712050a030a013a320712050a030a013a39000000000000f03f41000000000000f03f68010a2c103118342a0712050a030a011c320712050a030a011c39000000000000f03f41000000000000f03f600168010a1c1032183520012a0812061204081c1039320812061204081c10396801
\.


--
-- Data for Name: matches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.matches (match_id, tenant, game, creator, creator_role, invite_only, created_at, version, status, ending, check_at, summary, archived) FROM stdin;
\\x0ce43c1ec83929689d29783edfc5de35	club	durak	ann	1	f	1800000000000	4	3	2	\N	\\x0a2030636534336331656338333932393638396432393738336564666335646533351004180322240a0c0a0a08242001280130013801100218023203616e6e520308901c5a040880a30568012a070a03616e6e10012a080a04766572611001320708011203616e6e4a060880a4a7da0652060880a4a7da065a060880a4a7da06629c010a2028ea4534d43a7cc7e721ad3e269e0de58e12edf08471959054d16fcfa9830cc312240a0c0a0a08242001280130013801100218023203616e6e520308901c5a040880a30568011a10303937623332626163356461326663312240e6a424cfc9eeba231d8762f8b014a4bb2adee94f0335e19081b578a2b1dce4f5b1cd3236f57c28c3ed534d42f1e60a6e52b904b2880bde53c2930b3c68e022006a290802120a0a01001203616e6e2001120d0a0101120476657261200228011a02010230023a047665726172260a20644f97355270169dfda46d78103fa647af6ebf30649ab8f3c7f5ffd65ef13e78120012007801	t
\\xb9ccf8754ab1093abcf3a3e1f4a8539d	club	durak	ann	1	t	1800000000001	3	1	0	1800003600001	\\x0a2062396363663837353461623130393361626366336133653166346138353339641003180122360a0c0a0a082420012801300138011002180222050a03616e6e22070a05626f72697328013203616e6e520308901c5a040880a30568012a070a03616e6e10012a00320708011203616e6e420a4d4343574543364b58424a0a0880a4a7da0610c0843d62ae010a207fc984467f02b1e2a700344bd5d9cecb2967651d7c1210fb26e3da23bc8c814912360a0c0a0a082420012801300138011002180222050a03616e6e22070a05626f72697328013203616e6e520308901c5a040880a30568011a10303937623332626163356461326663312240d95241ee5671680af4293ad3801d8e59456dde1cd3446cabef7651b2af94e3c2bb6d8deb30cee6890be3ac855c5ba28d418315e22bcd266a7b607931d4627e0c	\N
\\x7459086f88d11e8dd99f4d2d900583b4	club	durak	kozyr:tournaments	2	f	1800000060001	4	3	2	\N	\\x0a2037343539303836663838643131653864643939663464326439303035383362341004180322740a0c0a0a082420012801300138011002180222050a03616e6e22070a05626f7269733a0e0a040880a30512001801200230035202083c5a040880a30568017a340a106b6f7a79722f746f75726e616d656e74122063636234353038663437653232646233613761356436653134383839346565652a070a03616e6e10012a090a05626f72697310013215080212116b6f7a79723a746f75726e616d656e74733a130a0d6b6f7a79722f667269656e6473120230314a0a08bca4a7da0610c0843d520a08bca4a7da0610c0843d5a0a08bca4a7da0610c0843d62ec010a20d35533f862ec11dfae9ada02de42fa28fae05092cad21868b55cddb263f58ba612740a0c0a0a082420012801300138011002180222050a03616e6e22070a05626f7269733a0e0a040880a30512001801200230035202083c5a040880a30568017a340a106b6f7a79722f746f75726e616d656e74122063636234353038663437653232646233613761356436653134383839346565651a10303937623332626163356461326663312240443e751a41c71553f5357175b2e3fe68be2760630e13c9a9fb23966cccdf4710ef7f744f966dfdbfdd3c63dcd94cda54fbf4a4bc03158bbad82e7987421bc6016a2b0802120a0a01001203616e6e2001120e0a01011205626f726973200228011a02010230023a05626f72697372260a20a8c7577e8672c2cfe47b59b96827c19de122f09099adb3bd92994124793fca8c120012007801	\N
\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	club	durak	shop	2	f	1800000062001	4	3	2	\N	\\x0a2063633931623266623462636135643161346162623133303265306462316463361004180322510a0c0a0a082420012801300138011002180222050a03616e6e22070a05626f7269733a0c0a02081e1200180120023003520308901c5a040880a30568017a0c0a057374616b6512033130309001019801002a070a03616e6e10012a090a05626f726973100132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d5a0a08bea4a7da0610c0843d62c9010a209e880064de1f2801d030fdea6254569706de2df6cde13ef236ba18bd79da4e8412510a0c0a0a082420012801300138011002180222050a03616e6e22070a05626f7269733a0c0a02081e1200180120023003520308901c5a040880a30568017a0c0a057374616b6512033130309001019801001a103039376233326261633564613266633122400ed502e0593a747791669e225895f884fc4b1f78f4f167571255f8ac2736f45bc1034afd37246cc01328d96af97ab082d6a4ab893cccdb165cabc66f69331e056a2b0802120a0a01001203616e6e2001120e0a01011205626f726973200228011a02010230023a05626f72697372260a2079cf0394098acb94d38d5984c2389bb87583677f3f6c481d6a4b94324cc1f000120012007801	\N
\\x07ac7698f51054fe37dacc5e75a9e1b7	default	kozel	shop	2	f	1800000062001	63	3	1	\N	\\x0a203037616337363938663531303534666533376461636335653735613965316237103f1803221d0a0a1208100118012001280410021802520308901c5a040880a30568012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f703a0d0a04636c756212056e6f7274684a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d5a0a08bea4a7da0610c0843d6295010a20f1b7794572d7d8072c39cfb332c23c079142dd5194595bec0425a937e879ec83121d0a0a1208100118012001280410021802520308901c5a040880a30568011a10303937623332626163356461326663312240430e8c36a804837b160d0a9a970226d84223444cf7963510e1b578c5f6b5067c33e37637b383f8a60134e3e6d77baccdf47245c2a7ace709d6b12a0df810fd0b6a260801120e0a01001203616e6e180420022801120c0a01011205626f72697320011a020201300172660a20a4b88d36e1681d751699c477941aa5644c3faa06f352d1d9a0b7bcf3adc6af841220616e6e20202020202020202020202020202020202020202020202020202020201220626f7269732020202020202020202020202020202020202020202020202020207801	\N
\\xc45963d35f64a2bb84fe54714d032343	club	durak	shop	2	f	1800000062001	5	2	0	1800000092001	\\x0a2063343539363364333566363461326262383466653534373134643033323334331005180222510a0c0a0a082420012801300138011002180222050a03616e6e22070a05626f7269733a0c0a02081e1200180120023003520308901c5a040880a30568017a0c0a057374616b6512033130309001019801012a4c0a03616e6e100120014a4104aac9d42d24999e0f4be318a493664b8463c0a631fb7dc03b241decae34f281f82a4b1d1e1b06ebac12e2fa36b61d9ea11c9bfac01a81e480552ed945b87085ee2a4e0a05626f726973100120014a410433b669279d6a0d9c4e42b5d8711d4e6e08169ae4640d3eeb5137686a748e74bb4810addca4838bc0a331743d3e015504cc623a84429d2659bb198e6eac57e6ce32080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d62c9010a20ba1138d7a135b245559460128b9e903c276e299ed8c412b754fa455126c35e5812510a0c0a0a082420012801300138011002180222050a03616e6e22070a05626f7269733a0c0a02081e1200180120023003520308901c5a040880a30568017a0c0a057374616b6512033130309001019801011a10303937623332626163356461326663312240a16d10d517bdb6e353a582126dd6f6e4f18ff434118b329d4ae0f34ca0953ad1066254caa5d0a362e8b86c307fc1bfd685f9cdac6a75efc26e569958c0037d017801a00101	\N
\\x54bd302e599b76811f9564b0b599cafa	default	durak	shop	2	f	1800000062001	59	3	1	\N	\\x0a203534626433303265353939623736383131663935363462306235393963616661103b1803221f0a0c0a0a0818200128013001380110021802520308901c5a040880a30568012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f703a0d0a04636c756212056e6f7274684a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d5a0a08bea4a7da0610c0843d6297010a201962cb48bc573c27a9133665cfd2b5a909aa1bf7f2d9f132b410afc6d0e98027121f0a0c0a0a0818200128013001380110021802520308901c5a040880a30568011a103039376233326261633564613266633122404261097f4cd66a896f5b1bbab123fc3905805f68adcaaefc1ab9821ed2bd9d5983874580d5ac11cb6cc6d65e1c98b47e8d827c9dbd2758a955df822ee42ebc0f6a260801120e0a01001203616e6e180120022801120c0a01011205626f72697320011a020201300172660a202fd4109cfdbd204c564af2b79a36dac2033dc230a27f05843615c263060ff4871220616e6e20202020202020202020202020202020202020202020202020202020201220626f7269732020202020202020202020202020202020202020202020202020207801	\N
\\x334bb2e015336fb6b138ca1f196cefde	default	kozel	shop	2	t	1800000062001	3	2	0	1800003662001	\\x0a20333334626232653031353333366662366231333863613166313936636566646510031802222f0a0a120810011801200128041002180222050a03616e6e22070a05626f7269732801520308901c5a040880a30568012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f70420a3656454648423441574d4a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d62a7010a20a3bef126175482336fc97bd4b02a6f5e5f5a440f3d0ded92d8782b362ef80864122f0a0a120810011801200128041002180222050a03616e6e22070a05626f7269732801520308901c5a040880a30568011a103039376233326261633564613266633122402249e005f0934616ffb8f409148df7f5ceaa0ce4d488384e268dfc1f65d28f13f758d36831b13457409f66b257d3b9d9bde52a4115b68668a84c9badc49bef057801	\N
\\x7b9e49946ed2c46648a06cd8f1bbe4b1	default	durak	shop	2	t	1800000062001	3	2	0	1800003662001	\\x0a2037623965343939343665643263343636343861303663643866316262653462311003180222310a0c0a0a081820012801300138011002180222050a03616e6e22070a05626f7269732801520308901c5a040880a30568012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f70420a353548445641305337354a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d62a9010a2005cb2d541c9f31a18723e378cc5198c110c84705d7de7a0e19e2162ecf68910312310a0c0a0a081820012801300138011002180222050a03616e6e22070a05626f7269732801520308901c5a040880a30568011a10303937623332626163356461326663312240f497e520f93de01b08584a87cbaf3ab504a5541f6760a6fceaa0272afce2567bfc5b099401d22576c9d5d87174680b1bcfbce0e285b54ded4b098d89356fd6027801	\N
\\xe8ed039f76828bf0b3885c62c3396edf	default	durak	shop	2	f	1800000062001	3	2	0	1800000152001	\\x0a20653865643033396637363832386266306233383835633632633333393665646610031802222d0a0c0a0a08182001280130013801100218023a0c0a02081e1202083c18012002520308901c5a040880a30568012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d62a5010a20875be3f578c0e318bd571f752398cd154f4c7b0e2b60f83f252a7e09b77a85f9122d0a0c0a0a08182001280130013801100218023a0c0a02081e1202083c18012002520308901c5a040880a30568011a103039376233326261633564613266633122406561085c5b0ae2e5c219e01e6ed8e08485f629748b66c789e1771f490295327e1ff2dc70d835e8031d086c9137c61eda3d5c3e351aac207d57f5757cf67568077801	\N
\\x14aa515b215f843b52421c1a48852738	default	durak	shop	2	f	1800000062001	6	3	1	\N	\\x0a2031346161353135623231356638343362353234323163316134383835323733381006180322210a0c0a0a0818200128013001380110021802520308901c5a040880a305600168012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d5a0a08bea4a7da0610c0843d6299010a20fe027a1ca15b263e0b964ade6b58ca06dd240a1ee261cc6580063f292eda03c512210a0c0a0a0818200128013001380110021802520308901c5a040880a305600168011a10303937623332626163356461326663312240cf81f44d58b8f225f81138bb75400b5c874f1809a94ef562b373d9e4cbfcb2d7a3a2f2c468fa24cf80a2590dbbeb19ab7d73585bd401552b57b37c78c3a17a046a260801120a0a01001203616e6e200112100a01011205626f7269731801200228011a020102300172660a20a620200cc545b68fe0eec10cc55bb08aa021f3c53b70a10234067f68425eab711220616e6e20202020202020202020202020202020202020202020202020202020201220626f726973202020202020202020202020202020202020202020202020202020800101	\N
\\x0a54d0efe004356d49d90de7e9928a0b	default	kozel	shop	2	f	1800000062001	9	2	0	1800000067001	\\x0a2030613534643065666530303433353664343964393064653765393932386130621009180222210a0a120810011801200128041003180322021001520308901c5a040880a30568012a100a0a626f742d302d65617379100118012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d6299010a208ad6838775b8fd1bc5fcf013da88256ff522a3aea4e8ff7621175cff594fb96112210a0a120810011801200128041003180322021001520308901c5a040880a30568011a10303937623332626163356461326663312240b82f6b9d7f584e1aaa2ea8119b821f597c0d36f17cf02b5debc2ac12382f5b5e675900ea723cf817cc70c84251408b50ae109a9462a8930640b54edd00cd4e0b	\N
\\x7fb8a3047b4327cd32b2469ed30a771f	default	durak	shop	2	f	1800000062001	53	3	1	\N	\\x0a2037666238613330343762343332376364333262323436396564333061373731661035180322250a100a0e081818012001280130013801580110021802520308901c5a040880a305680270012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d5a0a08bea4a7da0610c0843d629d010a2046c0e71946563f44516b040e8fc9e9da6c0ed157206779e990d6cd388fc6920412250a100a0e081818012001280130013801580110021802520308901c5a040880a305680270011a10303937623332626163356461326663312240bf5c5cfcbe6a5db246c1123001efce71dac559c2e64b8f47e5a0f762a37919e6cc7356b88e0486af6e6024d11692554be61318c57c838c183ce54077bbd59a0e6a260801120a0a01001203616e6e200112100a01011205626f7269731801200228011a020102300172660a20ebbbbf3ce26aabbe94997f219678ac094d448e60342e36c104a7d9cf1e75bf0d1220616e6e20202020202020202020202020202020202020202020202020202020201220626f726973202020202020202020202020202020202020202020202020202020	\N
\\x9db0532b63283b13651917b98646052a	default	kozel	shop	2	f	1800000062001	6	2	0	1800000067001	\\x0a2039646230353332623633323833623133363531393137623938363436303532611006180222230a0c120a100118012001280440011003180322021004520308901c5a040880a30568022a120a0c626f742d302d657870657274100118042a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d629b010a20c38a34109e9dff3c74ed55b63241fb6d8e6631704bd1c7c5bd651965c786c6f512230a0c120a100118012001280440011003180322021004520308901c5a040880a30568021a10303937623332626163356461326663312240113680acf0dcbf09f19a57cf3ac788bf54a43452ce325b7696b762daa34f2cb65b759bc46d5255522efd451763ceb8a0cd6160d863f6cae32ab9337364e77402	\N
\\x5b236189989f8fbac3c0ddb9210fcc53	default	kozel	shop	2	f	1800000062001	5	3	2	\N	\\x0a2035623233363138393938396638666261633363306464623932313066636335331005180322290a0c120a1001180120012804300110021802520308901c5a040880a30568027a080a036375701201312a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d5a0a08bea4a7da0610c0843d62a1010a205c8758aa88b6b131e14b82a90e508fbadd7826e35e1e2cee400d631f43baf17612290a0c120a1001180120012804300110021802520308901c5a040880a30568027a080a036375701201311a103039376233326261633564613266633122403d117a6e0777a37c54c971f8c1486c8e6dadb0c0dc89041bf71b9266579c375b89a44003ecf4811c83cce4d9e72deb5ffe8cbc4ecf02202ddb51a4f01aaed1076a2b0802120a0a01001203616e6e2001120e0a01011205626f726973200228011a02010230023a05626f72697372660a201e47b7b50be266739cc943db4730a0e4116b074c8f494b5e271f0921fe5d4f4a1220616e6e20202020202020202020202020202020202020202020202020202020201220626f7269732020202020202020202020202020202020202020202020202020207801	\N
\\xf2f485e16e55ffface405ad409e0add0	default	durak	shop	2	f	1800000062001	7	3	3	\N	\\x0a20663266343835653136653535666666616365343035616434303965306164643010071803221f0a0c0a0a0818200128013001380110021802520308901c5a040880a30568012a090a03616e6e100120012a110a05626f7269731001200128013001380132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d5a0a08bea4a7da0610c0843d6297010a207d17791c27de72e81e5baffe8163ef001288d020eff962c7d40d489b21898a92121f0a0c0a0a0818200128013001380110021802520308901c5a040880a30568011a10303937623332626163356461326663312240f155f796879ca4c3240e80dd12b9858af831f46722656a25adc60ac44fb966ddd7292fa1bf01270d272a42821bebfebfc22790467c4b98a1cd1eb04201fb19026a2b0803120a0a01001203616e6e2001120e0a01011205626f726973200228011a02010230043a05626f72697372660a20edecb27800565b60d299a676aa411b73b1fc6e2095dd10fe452609660229940c1220616e6e20202020202020202020202020202020202020202020202020202020201220626f7269732020202020202020202020202020202020202020202020202020207801	\N
\\xd67bc7d218ab90df977f1aea256b363a	default	kozel	shop	2	f	1800000062001	7	4	4	\N	\\x0a20643637626337643231386162393064663937376631616561323536623336336110071804221d0a0a1208100118012001280410021802520308901c5a040880a30568012a090a03616e6e100120012a0b0a05626f7269731001200132080802120473686f704a0a08bea4a7da0610c0843d520a08bea4a7da0610c0843d5a0a08bea4a7da0610c0843d6295010a201d88c5593815bc096acd1b820fb510ef596e1fe536c260c9b190f32e09e66770121d0a0a1208100118012001280410021802520308901c5a040880a30568011a1030393762333262616335646132666331224026f1f435069cfb3b808ed87cb6c4e6624e60cb996bffe17a1d1bf77c76d003da0bec8653779f77a4bcef86e0f19bff807b2296f52cc61a3d192f30bbeda4d2036a120804220c636c6f73696e672074696d65300572660a2053691dc415bdbe137f95d34d4f9ef82a7998e56f3fd454537fce0c61b47cc77e1220616e6e20202020202020202020202020202020202020202020202020202020201220626f7269732020202020202020202020202020202020202020202020202020207801	\N
\.


--
-- Data for Name: online_players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.online_players (tenant, player_id, node) FROM stdin;
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.outbox (id, tenant, payload) FROM stdin;
\.


--
-- Data for Name: player_blocks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.player_blocks (tenant, player_id, blocked_id) FROM stdin;
default	boris	vera
\.


--
-- Data for Name: player_reports; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.player_reports (tenant, report_id, created_at, player_id, reported_id, match_id, text, reported_name) FROM stdin;
default	e35c09033288172da37cf0dc	1800000062001	boris	ann	5b236189989f8fbac3c0ddb9210fcc53	Rude	Аня
\.


--
-- Data for Name: player_signals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.player_signals (match_id, sent_at, serial, tenant, player_id, payload, keep_until, signal_id, erased) FROM stdin;
\\x5b236189989f8fbac3c0ddb9210fcc53	1800000062001	1798729995268677229	default	ann	\\x0a03616e6e120a08bea4a7da0610c0843d220fd0a5d0bed0b4d0b820d183d0b6d0b52a143366666665633966323364316230316462303130	1802592062001	3fffec9f23d1b01db010	\N
\.


--
-- Data for Name: players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.players (tenant, player_id, display_name, suspended, refresh_hash, recovery_hash, suspended_until, erased, revoked_until, suspension_reason, seen_at) FROM stdin;
default	ann	Аня	f	\N	\N	\N	f	\N	\N	\N
default	guest-bad27f89fee6e84c	\N	f	\\xdd4c5acaa4c2c3c3e446c59edf957a0ab2c7f3a299b3bb82c0b4d7220de9872f	\\xb43eac10d8e53a74208910f975fc365007cb00ce36c4e32e7411aeb2d700b3d3	\N	f	1798733655000	\N	1800000062101
\.


--
-- Data for Name: rank_marks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.rank_marks (tenant, game, rank_key, after_id, lines, established) FROM stdin;
\.


--
-- Data for Name: retention_holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.retention_holds (match_id, tenant) FROM stdin;
\\x0ce43c1ec83929689d29783edfc5de35	club
\.


--
-- Data for Name: signing_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.signing_keys (key_id, public_key, added_at) FROM stdin;
097b32bac5da2fc1	\\x00b3d5747f8341bcac91c2f339750b5d7cd33d686a396b5168e6f877d0a3e16f	1800000000000
\.


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.standings (tenant, player_id, game, played, won, lost, rated, mu, sigma, rank_key, rated_won, rated_lost) FROM stdin;
club	vera	durak	1	0	1	1	22364611	8065901	1833092	0	1
club	ann	durak	3	3	0	1	27399865	8058128	-3225481	1	0
club	boris	durak	2	0	2	2	20116291	7824805	3358124	0	2
default	ann	durak	3	2	1	2	25411309	7822887	-1942648	1	1
default	boris	durak	3	1	2	2	24588691	7822887	-1120030	1	1
default	ann	kozel	2	1	1	2	25411309	7822887	-1942648	1	1
default	boris	kozel	2	1	1	2	24588691	7822887	-1120030	1	1
\.


--
-- Data for Name: tags; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tags (tenant, tag, created_at, match_id, present, is_open) FROM stdin;
club	player:ann	1800000000000	\\x0ce43c1ec83929689d29783edfc5de35	t	f
club	player:vera	1800000000000	\\x0ce43c1ec83929689d29783edfc5de35	t	f
club	host:ann	1800000000001	\\xb9ccf8754ab1093abcf3a3e1f4a8539d	t	t
club	invite:MCCWEC6KXB	1800000000001	\\xb9ccf8754ab1093abcf3a3e1f4a8539d	t	t
club	player:ann	1800000000001	\\xb9ccf8754ab1093abcf3a3e1f4a8539d	t	t
club	player:boris	1800000000001	\\xb9ccf8754ab1093abcf3a3e1f4a8539d	f	t
club	label:kozyr/friends\n01	1800000060001	\\x7459086f88d11e8dd99f4d2d900583b4	t	f
club	player:ann	1800000060001	\\x7459086f88d11e8dd99f4d2d900583b4	t	f
club	player:boris	1800000060001	\\x7459086f88d11e8dd99f4d2d900583b4	t	f
club	public:kozyr/tournament\nccb4508f47e22db3a7a5d6e148894eee	1800000060001	\\x7459086f88d11e8dd99f4d2d900583b4	t	f
club	player:ann	1800000062001	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	t	f
club	player:boris	1800000062001	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	t	f
club	public:stake\n100	1800000062001	\\xcc91b2fb4bca5d1a4abb1302e0db1dc6	t	f
club	player:ann	1800000062001	\\xc45963d35f64a2bb84fe54714d032343	t	t
club	player:boris	1800000062001	\\xc45963d35f64a2bb84fe54714d032343	t	t
club	public:stake\n100	1800000062001	\\xc45963d35f64a2bb84fe54714d032343	t	t
default	label:club\nnorth	1800000062001	\\x54bd302e599b76811f9564b0b599cafa	t	f
default	player:ann	1800000062001	\\x54bd302e599b76811f9564b0b599cafa	t	f
default	player:boris	1800000062001	\\x54bd302e599b76811f9564b0b599cafa	t	f
default	host:	1800000062001	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	t	t
default	invite:55HDVA0S75	1800000062001	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	t	t
default	player:ann	1800000062001	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	t	t
default	player:boris	1800000062001	\\x7b9e49946ed2c46648a06cd8f1bbe4b1	t	t
default	label:club\nnorth	1800000062001	\\x07ac7698f51054fe37dacc5e75a9e1b7	t	f
default	player:ann	1800000062001	\\x07ac7698f51054fe37dacc5e75a9e1b7	t	f
default	player:boris	1800000062001	\\x07ac7698f51054fe37dacc5e75a9e1b7	t	f
default	host:	1800000062001	\\x334bb2e015336fb6b138ca1f196cefde	t	t
default	invite:6VEFHB4AWM	1800000062001	\\x334bb2e015336fb6b138ca1f196cefde	t	t
default	player:ann	1800000062001	\\x334bb2e015336fb6b138ca1f196cefde	t	t
default	player:boris	1800000062001	\\x334bb2e015336fb6b138ca1f196cefde	t	t
default	player:ann	1800000062001	\\xe8ed039f76828bf0b3885c62c3396edf	t	t
default	player:boris	1800000062001	\\xe8ed039f76828bf0b3885c62c3396edf	t	t
default	player:ann	1800000062001	\\x0a54d0efe004356d49d90de7e9928a0b	t	t
default	player:boris	1800000062001	\\x0a54d0efe004356d49d90de7e9928a0b	t	t
default	player:ann	1800000062001	\\x14aa515b215f843b52421c1a48852738	t	f
default	player:boris	1800000062001	\\x14aa515b215f843b52421c1a48852738	t	f
default	player:ann	1800000062001	\\x7fb8a3047b4327cd32b2469ed30a771f	t	f
default	player:boris	1800000062001	\\x7fb8a3047b4327cd32b2469ed30a771f	t	f
default	player:ann	1800000062001	\\x9db0532b63283b13651917b98646052a	t	t
default	player:boris	1800000062001	\\x9db0532b63283b13651917b98646052a	t	t
default	player:ann	1800000062001	\\xf2f485e16e55ffface405ad409e0add0	t	f
default	player:boris	1800000062001	\\xf2f485e16e55ffface405ad409e0add0	t	f
default	player:ann	1800000062001	\\x5b236189989f8fbac3c0ddb9210fcc53	t	f
default	player:boris	1800000062001	\\x5b236189989f8fbac3c0ddb9210fcc53	t	f
default	public:cup\n1	1800000062001	\\x5b236189989f8fbac3c0ddb9210fcc53	t	f
default	player:ann	1800000062001	\\xd67bc7d218ab90df977f1aea256b363a	t	f
default	player:boris	1800000062001	\\xd67bc7d218ab90df977f1aea256b363a	t	f
\.


--
-- Data for Name: telegram_users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.telegram_users (tenant, user_id, player_id) FROM stdin;
\.


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tenants (tenant, policy) FROM stdin;
club	\\x60016a080a060880bce0df0b
default	\\x48035001
\.


--
-- Data for Name: tickets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tickets (tenant, player_id, request_id, terms, bots_after, bot_level, skill, queued_at, node, alive_until, booking_id, booking, labels, direct) FROM stdin;
\.


--
-- Data for Name: tournament_players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tournament_players (tenant, tournament_id, player_id, awaited_team, checked_in, state, match_id, has_played, opponents, free_since, number, points, seed, round, final_place) FROM stdin;
club	ccb4508f47e22db3a7a5d6e148894eee	ann	\N	t	3		t		1800000000001	1	0	1	1	0
club	ccb4508f47e22db3a7a5d6e148894eee	boris	\N	t	5		t		1800000000001	2	0	2	1	2
\.


--
-- Data for Name: tournament_tables; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tournament_tables (tenant, tournament_id, number, match_id, request_id, stage, booked_at, summary) FROM stdin;
club	ccb4508f47e22db3a7a5d6e148894eee	1	7459086f88d11e8dd99f4d2d900583b4	hCsa95IfsnlomEwS	5	1800000062001	\\x0801122037343539303836663838643131653864643939663464326439303035383362341a04080110011a06080210022801200128013a0a08bca4a7da0610c0843d
\.


--
-- Data for Name: tournaments; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tournaments (tenant, tournament_id, creator_id, summary, planned_start, due_at, revision) FROM stdin;
club	ccb4508f47e22db3a7a5d6e148894eee		\\x0a20636362343530386634376532326462336137613564366531343838393465656512420a034375701a060a02083c1001220a0880a4a7da0610c0843d320c0a0a082420012801300138013802420e0a040880a30512001801200230034a02083c50d00f6800180422080802120473686f702a0a0880a4a7da0610c0843d320a08bca4a7da0610c0843d3a0a08bea4a7da0610c0843d400248015001	1800000060001	\N	4
\.


--
-- Data for Name: uptime; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.uptime (period_id, began_at, ended_at, node_id, host, release, signing_keys, token_keys, survived_in, level, stopped, archive_id) FROM stdin;
d4b83c1f6a3bc06b	1800000000000	1800000062101	460080038f86	vm	0.3.0	097b32bac5da2fc1	65ea3cf5e9decb78	\N	3	t	0d795be424e81c76
\.


--
-- Data for Name: vigils; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vigils (match_id, tenant, version, untold, check_at, longest_delay) FROM stdin;
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (tenant, webhook_id, url, types, secret, created_at, created_after, "position", moves, failures, last_error, lease, due_at) FROM stdin;
\.


--
-- Name: outbox_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.outbox_id_seq', 106, true);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: archive_files archive_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archive_files
    ADD CONSTRAINT archive_files_pkey PRIMARY KEY (file_id);


--
-- Name: archived_matches archived_matches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.archived_matches
    ADD CONSTRAINT archived_matches_pkey PRIMARY KEY (match_id);


--
-- Name: entries entries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (match_id, version);


--
-- Name: erasures erasures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id_hash, erased_at);


--
-- Name: expired_standings expired_standings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.expired_standings
    ADD CONSTRAINT expired_standings_pkey PRIMARY KEY (tenant, player_id, game);


--
-- Name: facts facts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.facts
    ADD CONSTRAINT facts_pkey PRIMARY KEY (name);


--
-- Name: feed_horizons feed_horizons_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feed_horizons
    ADD CONSTRAINT feed_horizons_pkey PRIMARY KEY (tenant);


--
-- Name: feed feed_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (tenant, "position");


--
-- Name: friends friends_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.friends
    ADD CONSTRAINT friends_pkey PRIMARY KEY (tenant, player_id, friend_id);


--
-- Name: granted_entries granted_entries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.granted_entries
    ADD CONSTRAINT granted_entries_pkey PRIMARY KEY (tenant, hold_id);


--
-- Name: hidden_players hidden_players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hidden_players
    ADD CONSTRAINT hidden_players_pkey PRIMARY KEY (tenant, player_id);


--
-- Name: history history_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (tenant, player_id, "position");


--
-- Name: match_incidents match_incidents_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.match_incidents
    ADD CONSTRAINT match_incidents_pkey PRIMARY KEY (match_id, "time", serial);


--
-- Name: match_reviews match_reviews_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.match_reviews
    ADD CONSTRAINT match_reviews_pkey PRIMARY KEY (match_id, deal);


--
-- Name: matches matches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (match_id);


--
-- Name: online_players online_players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.online_players
    ADD CONSTRAINT online_players_pkey PRIMARY KEY (tenant, player_id, node);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);


--
-- Name: player_blocks player_blocks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.player_blocks
    ADD CONSTRAINT player_blocks_pkey PRIMARY KEY (tenant, player_id, blocked_id);


--
-- Name: player_reports player_reports_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.player_reports
    ADD CONSTRAINT player_reports_pkey PRIMARY KEY (tenant, report_id);


--
-- Name: player_signals player_signals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.player_signals
    ADD CONSTRAINT player_signals_pkey PRIMARY KEY (match_id, sent_at, serial);


--
-- Name: players players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (tenant, player_id);


--
-- Name: rank_marks rank_marks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.rank_marks
    ADD CONSTRAINT rank_marks_pkey PRIMARY KEY (tenant, game, rank_key, after_id);


--
-- Name: retention_holds retention_holds_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.retention_holds
    ADD CONSTRAINT retention_holds_pkey PRIMARY KEY (match_id);


--
-- Name: signing_keys signing_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.signing_keys
    ADD CONSTRAINT signing_keys_pkey PRIMARY KEY (key_id);


--
-- Name: standings standings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (tenant, player_id, game);


--
-- Name: tags tags_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (tenant, tag, created_at, match_id);


--
-- Name: telegram_users telegram_users_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.telegram_users
    ADD CONSTRAINT telegram_users_pkey PRIMARY KEY (tenant, user_id);


--
-- Name: tenants tenants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (tenant);


--
-- Name: tickets tickets_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (tenant, player_id);


--
-- Name: tournament_players tournament_players_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournament_players
    ADD CONSTRAINT tournament_players_pkey PRIMARY KEY (tenant, tournament_id, player_id);


--
-- Name: tournament_tables tournament_tables_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournament_tables
    ADD CONSTRAINT tournament_tables_pkey PRIMARY KEY (tenant, tournament_id, number);


--
-- Name: tournaments tournaments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (tenant, tournament_id);


--
-- Name: uptime uptime_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.uptime
    ADD CONSTRAINT uptime_pkey PRIMARY KEY (period_id);


--
-- Name: vigils vigils_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vigils
    ADD CONSTRAINT vigils_pkey PRIMARY KEY (match_id);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (tenant, webhook_id);


--
-- Name: archived_by_file; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX archived_by_file ON public.archived_matches USING btree (file_id);


--
-- Name: blocks_by_blocked; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX blocks_by_blocked ON public.player_blocks USING btree (tenant, blocked_id);


--
-- Name: erasures_by_tenant; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX erasures_by_tenant ON public.erasures USING btree (tenant, erased_at);


--
-- Name: erasures_revoked; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX erasures_revoked ON public.erasures USING btree (revoked_until);


--
-- Name: friend_requests_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX friend_requests_by_age ON public.friends USING btree (since) WHERE (state > 1);


--
-- Name: friends_by_friend; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX friends_by_friend ON public.friends USING btree (tenant, friend_id);


--
-- Name: granted_by_expiry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX granted_by_expiry ON public.granted_entries USING btree (expires_at) WHERE (state < 3);


--
-- Name: granted_by_match; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX granted_by_match ON public.granted_entries USING btree (tenant, match_id);


--
-- Name: granted_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX granted_by_player ON public.granted_entries USING btree (tenant, player_id, state);


--
-- Name: granted_by_tournament; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX granted_by_tournament ON public.granted_entries USING btree (tenant, tournament_id);


--
-- Name: guests_by_visit; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX guests_by_visit ON public.players USING btree (tenant, seen_at) WHERE (refresh_hash IS NOT NULL);


--
-- Name: history_by_match; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX history_by_match ON public.history USING btree (match_id);


--
-- Name: history_of_wins; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX history_of_wins ON public.history USING btree (tenant, player_id, ended_at) WHERE (beaten IS NOT NULL);


--
-- Name: incidents_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX incidents_by_age ON public.match_incidents USING btree ("time");


--
-- Name: matches_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX matches_by_player ON public.matches USING btree (tenant, creator) WHERE (creator_role = 1);


--
-- Name: matches_by_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX matches_by_status ON public.matches USING btree (tenant, status, created_at, match_id);


--
-- Name: matches_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX matches_by_time ON public.matches USING btree (tenant, created_at, match_id);


--
-- Name: matches_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX matches_due ON public.matches USING btree (check_at) WHERE (check_at IS NOT NULL);


--
-- Name: matches_open; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX matches_open ON public.matches USING btree (tenant, creator) WHERE (check_at IS NOT NULL);


--
-- Name: matches_to_archive; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX matches_to_archive ON public.matches USING btree (tenant, created_at, match_id) WHERE ((archived IS NULL) AND (check_at IS NULL));


--
-- Name: players_by_recovery; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX players_by_recovery ON public.players USING btree (recovery_hash) WHERE (recovery_hash IS NOT NULL);


--
-- Name: players_by_release; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX players_by_release ON public.players USING btree (suspended_until) WHERE (suspended_until IS NOT NULL);


--
-- Name: players_erased; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX players_erased ON public.players USING btree (tenant) WHERE erased;


--
-- Name: players_revoked; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX players_revoked ON public.players USING btree (revoked_until) WHERE (revoked_until IS NOT NULL);


--
-- Name: players_suspended; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX players_suspended ON public.players USING btree (tenant) WHERE suspended;


--
-- Name: reports_about; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_about ON public.player_reports USING btree (tenant, reported_id, created_at, report_id);


--
-- Name: reports_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_by_age ON public.player_reports USING btree (created_at);


--
-- Name: reports_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_by_player ON public.player_reports USING btree (tenant, player_id);


--
-- Name: reports_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_by_time ON public.player_reports USING btree (tenant, created_at, report_id);


--
-- Name: signals_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX signals_by_age ON public.player_signals USING btree (keep_until);


--
-- Name: signals_by_id; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX signals_by_id ON public.player_signals USING btree (match_id, signal_id);


--
-- Name: signals_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX signals_by_player ON public.player_signals USING btree (tenant, player_id);


--
-- Name: standings_by_rank; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX standings_by_rank ON public.standings USING btree (tenant, game, rank_key, player_id) WHERE (rated > 0);


--
-- Name: tags_by_match; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tags_by_match ON public.tags USING btree (match_id);


--
-- Name: tags_open; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tags_open ON public.tags USING btree (tenant, tag, created_at, match_id) WHERE (is_open AND present);


--
-- Name: telegram_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX telegram_by_player ON public.telegram_users USING btree (tenant, player_id);


--
-- Name: tickets_by_life; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tickets_by_life ON public.tickets USING btree (alive_until);


--
-- Name: tickets_by_node; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tickets_by_node ON public.tickets USING btree (node);


--
-- Name: tournament_players_by_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournament_players_by_id ON public.tournament_players USING btree (tenant, player_id);


--
-- Name: tournament_tables_by_match; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournament_tables_by_match ON public.tournament_tables USING btree (match_id);


--
-- Name: tournament_tables_to_do; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournament_tables_to_do ON public.tournament_tables USING btree (tenant, tournament_id) WHERE (stage < 4);


--
-- Name: tournaments_by_creator; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournaments_by_creator ON public.tournaments USING btree (tenant, creator_id);


--
-- Name: tournaments_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournaments_due ON public.tournaments USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: tournaments_open; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournaments_open ON public.tournaments USING btree (tenant, planned_start, tournament_id) WHERE (due_at IS NOT NULL);


--
-- Name: tournaments_over; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tournaments_over ON public.tournaments USING btree (tenant, planned_start, tournament_id) WHERE (due_at IS NULL);


--
-- Name: uptime_by_end; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX uptime_by_end ON public.uptime USING btree (ended_at);


--
-- Name: vigils_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX vigils_due ON public.vigils USING btree (check_at);


--
-- Name: entries entries_no_change; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER entries_no_change BEFORE UPDATE OR TRUNCATE ON public.entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: entries entries_no_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER entries_no_delete AFTER DELETE ON public.entries REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_loss_of_entries();


--
-- Name: facts facts_no_old_node; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER facts_no_old_node BEFORE INSERT ON public.facts FOR EACH ROW WHEN ((new.name = 'last_recovery'::text)) EXECUTE FUNCTION public.refuse_old_node();


--
-- Name: feed feed_no_change; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER feed_no_change BEFORE UPDATE OR TRUNCATE ON public.feed FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


--
-- Name: feed feed_no_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER feed_no_delete AFTER DELETE ON public.feed REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_loss_of_feed();


--
-- Name: uptime uptime_no_old_node; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER uptime_no_old_node BEFORE INSERT ON public.uptime FOR EACH ROW WHEN ((new.level = 2)) EXECUTE FUNCTION public.refuse_old_node();


--
-- PostgreSQL database dump complete
--


