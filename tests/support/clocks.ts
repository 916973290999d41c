// A problem that its tests leave open, and answers that pass them and yet differ.
import { scriptedModel } from './scripted-model.ts';

export const CLOCK_TESTS = 'clock(75) => "1:15"\nclock(130) => "2:10"';
export const CLOCK = `Write seconds as minutes and seconds.\nSignature:\nfunction clock(s)\nTests:\n${CLOCK_TESTS}`;

const clock = (body) => `function clock(s) {\n  return ${body};\n}`;
export const BARE = clock('Math.floor(s / 60) + ":" + (s % 60)');
export const BARE_TOO = clock('[Math.floor(s / 60), s % 60].join(":")');
export const PADDED = clock('Math.floor(s / 60) + ":" + String(s % 60).padStart(2, "0")');
export const PADDED_TOO = clock('`${Math.floor(s / 60)}:${`${s % 60}`.padStart(2, "0")}`');
export const FAILING = clock('"0:00"');

export const asksForInputs = ({ messages }) => messages[0].content.includes('calls that would catch');

/** Gives these answers in turn, and then the last again. */
export function answering(answers, inputs = '') {
  let asked = 0;
  return scriptedModel((_question, request) =>
    asksForInputs(request) ? inputs : answers[Math.min(asked++, answers.length - 1)],
  );
}
