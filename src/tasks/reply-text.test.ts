import { describe, expect, test } from 'vitest';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import { checkAnswer } from '../check.ts';
import { solve } from '../solve.ts';
import { withoutThinking } from './reply-text.ts';

test.each([
  ['<Thinking>Lyon?</Thinking>Paris', 'Paris'],
  ['Lyon?</think>Paris', 'Paris'],
  ['<think>Lyon, or', ''],
  ['Sure <think>Lyon, or', 'Sure '],
  ['<think>Lyon?</think>Paris<think>Or Nice', 'Paris'],
  ['<think>It\'s "Lyon\n```</think>\n"Paris"', '"Paris"'],
  ['<think>Split at "</think>" first.</think>Paris', 'Paris'],
  ['It removes <think> and </think> tags.', 'It removes <think> and </think> tags.'],
])('%j answers %j', (reply, answer) => {
  expect(withoutThinking(reply)).toBe(answer);
});

const fenced = (code) => `\`\`\`\n${code}\n\`\`\``;
const SAME = 'function f(s)\nTests:\nf("a") => "a"';

/** Whether the search verifies the reply, and whether `checkAnswer` takes it. */
async function verdicts(task, problem, reply) {
  const run = await solve({ task, problem, method: 'direct', model: scriptedModel(() => reply) });
  return [run.status === 'verified', (await checkAnswer(task, problem, reply)).correct];
}

describe.each([
  ['game24', '4 9 10 13', 'Answer: (13-9)*(10-4)', 'Answer: 4+9+10+13'],
  ['arithmetic', '47, +38, *2', 'Answer: 170', 'It is 171.'],
  ['regex', 'Match: 12\nReject: a', '^\\d+$', '^a$'],
  ['code', SAME, fenced('const f = (s) => s'), 'const f = (s) => 0'],
])('in %s', (task, problem, right, wrong) => {
  test.each([
    '[THINK]GUESS[/THINK]FINAL',
    'GUESS\n</think>\n\nFINAL',
    '<|channel|>analysis<|message|>GUESS<|end|><|start|>assistant<|channel|>final<|message|>FINAL<|return|>',
    '<|channel>thought\nGUESS<channel|>FINAL',
  ])('only the final answer of %j counts', async (form) => {
    const reply = (guess, final) => form.replace('GUESS', () => guess).replace('FINAL', () => final);
    expect(await verdicts(task, problem, reply(wrong, right))).toEqual([true, true]);
    expect(await verdicts(task, problem, reply(right, wrong))).toEqual([false, false]);
  });
});

test.each([
  ['game24', '4 9 10 13', 'Answer: (13-9)*(10-4)\n<think>Let me check.</think>\nDone.'],
  ['game24', '4 9 10 13', '<answer>(13 - 9) * (10 - 4)</answer>'],
  ['game24', '4 9 10 13', '<answer>\n(13 - 9) * (10 - 4) = 24\n</answer>'],
  ['game24', '4 9 10 13', '(13 - 9) * (10 - 4)\nHope that helps!'],
  ['game24', '4 9 10 13', '(13 - 9) * (10 - 4) Hope that helps!'],
  ['game24', '4 9 10 13', '**Final Answer**\nHere it is:\n\\[\n(13 - 9) \\times (10 - 4) = 24\n\\]'],
  ['game24', '4 9 10 13', 'One way is **(13 - 9) * (10 - 4)**, which makes 24.'],
  ['game24', '4 9 10 13', 'Answer: 4 + 9 + 10 + 13\nNo, the answer is (13 - 9) * (10 - 4).'],
  ['game24', '4 9 10 13', 'Solution:\n13 - 9 = 4\n10 - 4 = 6\n(13 - 9) * (10 - 4) = 24'],
  ['game24', '4 9 10 13', '(13 - 9) * (10 - 4)\nCheck: 4 * 6 = 24'],
  ['game24', '4 9 10 13', '{"answer": "(13 - 9) * (10 - 4)"}'],
  ['arithmetic', '47, +38, *2', 'You might think the answer is 20, but\n47 + 38 = 85\n85 * 2 = 170'],
  ['arithmetic', '47, +38, *2', '**Final Answer**\nAfter the 2 steps it is **170**.'],
  ['arithmetic', '47, +38, *2', 'Answer: 170\nI hope the answer is helpful'],
  ['arithmetic', '6200, *2, +0', 'Answer: 12 400'],
  ['arithmetic', '47, +38, *2', '<answer>170</answer>\nThat took 2 steps.'],
  ['code', SAME, 'function f(s) { return s.replace("</think>", ""); }'],
  ['code', SAME, "// Drops all from <think> on.\nconst f = (s) => s.split('<think>')[0]"],
  ['code', SAME, 'const f = (s) => s.replace(/<think>.*?<\\/think>|\\[THINK\\]/g, "")'],
  ['code', SAME, 'const TAGS = `\n<think>\n`;\nconst f = (s) => s.replace(TAGS, "")'],
  [
    'code',
    SAME,
    `<think>Hm.</think>It strips <think> too:\n${fenced('const f = (s) => s.split(`<think>`)[0]')}`,
  ],
  ['regex', 'Match: <think>a</think>\nReject: a', '^<think>.*</think>$'],
  ['regex', 'Match: 123\nReject: 12', `For:\n${fenced('123')}\nuse:\n${fenced('^\\d{3}$')}`],
  ['regex', 'Match: $5\nReject: 5', `For:\n${fenced('$7')}\nuse:\n${fenced('\\$\\d')}`],
  ['regex', 'Match: 123\nReject: 12', `For:\n${fenced('456')}\nyou can use \`^\\d{3}$\`.`],
  [
    'regex',
    'Match: http://a\nReject: 5',
    `For:\n${fenced('http://a.b/c?d=1')}\nuse:\n${fenced('^http\\S+$')}`,
  ],
  ['regex', 'Match: C:a\nReject: 5', `For:\n${fenced('C:\\data')}\nuse:\n${fenced('^C:.+$')}`],
  ['regex', 'Match: abc\nReject: x', `${fenced('abc')}\nIt needs no \`^\` or \`$\`.`],
  ['regex', 'Match: colour\nReject: x', `${fenced('colou?r')}\nIn America, \`^color$\` will do.`],
  ['regex', 'Match: 123\nReject: 12', fenced('123\n^\\d{3}$')],
])('%s %j takes %j', async (task, problem, reply) => {
  expect(await verdicts(task, problem, reply)).toEqual([true, true]);
});

test.each([
  ['game24', '4 9 10 13', '(13 - 9) * (10 - 4)\nNo, that is wrong.'],
  ['arithmetic', '1, +1, +1', 'Answer: 3:45'],
  ['arithmetic', '1, +1, +1', 'Answer: 3 million'],
  ['arithmetic', '1, +1, +1', '\\boxed{\\frac{3}{4}}'],
  ['arithmetic', '1, +1, +1', '2 + 1 = 3\nAnswer: Bob'],
])('%s %j does not take %j', async (task, problem, reply) => {
  expect(await verdicts(task, problem, reply)).toEqual([false, false]);
});
