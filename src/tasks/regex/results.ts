/** What a pattern makes of a string, as tests, tryouts and questions spell it. */
export const [MATCH, NO_MATCH] = ['match', 'no match'];
