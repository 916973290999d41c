// The matchers of `expect` that guest/expect.ts has.

/** What each expects, in words, with `{}` for its argument. Empty where the test's own source says it best. */
export const MATCHERS: Readonly<Record<string, string>> = {
  toBe: '{}',
  toEqual: '{}',
  toStrictEqual: '{}',
  toMatchObject: 'an object with {}',
  toBeCloseTo: 'about {}',
  toBeTruthy: 'a truthy value',
  toBeFalsy: 'a falsy value',
  toBeNull: 'null',
  toBeUndefined: 'undefined',
  toBeDefined: 'a defined value',
  toBeNaN: 'NaN',
  toBeTypeOf: 'a value of type {}',
  toBeInstanceOf: '',
  toBeGreaterThan: 'more than {}',
  toBeGreaterThanOrEqual: 'at least {}',
  toBeLessThan: 'less than {}',
  toBeLessThanOrEqual: 'at most {}',
  toBeOneOf: 'one of {}',
  toSatisfy: '',
  toContain: 'something that contains {}',
  toContainEqual: 'something that contains {}',
  toHaveLength: 'a length of {}',
  toMatch: 'a match for {}',
  toHaveProperty: '',
  toThrow: '',
  toThrowError: '',
};

/** The members of `expect` that stand for many values. */
export const WILDCARDS =
  'any anything closeTo stringContaining stringMatching arrayContaining objectContaining'.split(' ');

export const isThrowMatcher = (matcher: string): boolean => matcher.startsWith('toThrow');

export const takesValue = (matcher: string): boolean =>
  MATCHERS[matcher] === '' ? !isThrowMatcher(matcher) : MATCHERS[matcher]?.includes('{}') === true;
