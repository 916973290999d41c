// Dates as spreadsheets and people write them. They become ISO text, which SQLite sorts and reckons with.

/** Which comes first in 01/02/2024. */
export type DateOrder = 'day' | 'month';

const MAX_LENGTH = 40;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME = /(?:,? |T)(\d{1,2}):(\d\d)(:\d\d(?:\.\d+)?)?(?:\s?([ap])m)?$/i;
const YEAR_FIRST = /^(?<year>\d{4})([-/.])(?<month>\d\d?)\2(?<day>\d\d?)$/;
const DOTTED = /^(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4})$/;
const DAY_AND_NAME = /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3,9})\.?,?[ -](?<year>\d{4})$/i;
const NAME_AND_DAY = /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/i;
const CERTAIN = [YEAR_FIRST, DOTTED, DAY_AND_NAME, NAME_AND_DAY];
const FORMS = {
  day: [...CERTAIN, /^(?<day>\d\d?)([-/])(?<month>\d\d?)\2(?<year>\d{4})$/],
  month: [...CERTAIN, /^(?<month>\d\d?)([-/])(?<day>\d\d?)\2(?<year>\d{4})$/],
};

const twoDigits = (number: number): string => String(number).padStart(2, '0');
const monthCalled = (start: string): number =>
  MONTHS.findIndex((name) => name.startsWith(start.toLowerCase())) + 1;

function isoTime([, hours, minutes, seconds = '', half]: RegExpExecArray): string {
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  return ` ${twoDigits(hour)}:${minutes}${seconds}`;
}

/** Without an order, only a date that needs none is read. */
export function readDate(text: string, order?: DateOrder): string | undefined {
  if (text.length > MAX_LENGTH || !/\d{4}/.test(text)) return undefined;
  const time = TIME.exec(text);
  const date = text.slice(0, time?.index).replace(/\s/g, ' ');
  const parts = (order ? FORMS[order] : CERTAIN).find((form) => form.test(date))?.exec(date)?.groups;
  if (!parts) return undefined;
  const { year, month: written = '', day } = parts;
  const month = Number(written) || monthCalled(written);
  const exists = new Date(Date.UTC(Number(year), month - 1, Number(day))).getUTCMonth() === month - 1;
  return exists
    ? `${year}-${twoDigits(month)}-${twoDigits(Number(day))}${time ? isoTime(time) : ''}`
    : undefined;
}

/** Such as 1/2/24, whose order or century the cell does not tell. */
export const looksLikeDate = (text: string): boolean =>
  /^\d\d?([-/.])(?:\d\d?|[a-z]{3})\1(?:\d\d){1,2}(?: |$)/i.test(text);

const MAX_PERIODS = 4;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const MONTH = MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|');
const PERIOD = new RegExp(
  String.raw`\b(?:(?:${DAY} (?:of )?)?(${MONTH}|sept)\b(?: ${DAY}\b)?(?:,? (?:of )?(\d{4}))?|(\d{4}))\b`,
  'gi',
);

/** The days, months and years that a text names, as patterns for LIKE. */
export function periodsIn(text: string): string[] {
  const periods = [...text.matchAll(PERIOD)].map(([, dayBefore, name, dayAfter, year = '%', loneYear]) => {
    if (name === undefined) return `${loneYear}-%`;
    const day = dayBefore ?? dayAfter;
    return `${year}-${twoDigits(monthCalled(name))}-${day ? twoDigits(Number(day)) : ''}%`;
  });
  return [...new Set(periods)].slice(0, MAX_PERIODS);
}
