// Which prompts carry any signal? Each is tried on single states, labelled by exhaustive search.
import { parseArgs } from 'node:util';
import { mean, wilson } from '../src/compare/statistics.ts';
import {
  labelProbabilities,
  type TextModel,
  type TextReply,
  type TextRequest,
} from '../src/models/text-model.ts';
import { movesFrom } from '../src/search/moves.ts';
import type { World } from '../src/search/world.ts';
import { PROMPTS } from '../src/tasks/game24/prompts.ts';
import { game24 } from '../src/tasks/game24/task.ts';
import { fillTemplate, type Template } from '../src/tasks/prompts.ts';
import { VALUE_LABELS } from '../src/tasks/task.ts';
import { areaUnderCurve } from './area-under-curve.ts';
import { COMMON_FLAGS, positiveInteger, runCommand } from './flags.ts';
import { canReachTarget } from './oracle.ts';
import { loadPuzzles, shuffled } from './puzzles.ts';
import { RIVAL_LAST_STEPS, RIVAL_STEPS, RIVAL_VALUE_PROMPTS } from './rival-prompts.ts';
import { connect } from './server.ts';
import { decimal, markdownTable, percent } from './table.ts';

interface Sample {
  world: World;
  state: unknown;
}

const CHOICE_TOKENS = 32;

/** Up to `count` different states of each kind, drawn as often as a search would meet them. */
function sampleStates(puzzles: string[], depth: number, count: number): { good: Sample[]; bad: Sample[] } {
  const all = puzzles.flatMap((puzzle) => {
    const world: World = game24.createWorld(puzzle, {});
    let states = [world.root];
    for (let level = 0; level < depth; level++) {
      states = states.flatMap((state) => movesFrom(world, state) ?? []).map((move) => move.state);
    }
    return states.map((state) => ({ world, state }));
  });
  const distinct = [
    ...new Map(shuffled(all, 1).map((sample) => [sample.world.key(sample.state), sample])).values(),
  ];
  const take = (reachable: boolean): Sample[] =>
    distinct.filter(({ world, state }) => canReachTarget(world, state) === reachable).slice(0, count);
  return { good: take(true), bad: take(false) };
}

function ask(
  text: TextModel,
  template: Template,
  sample: Sample,
  request: Omit<TextRequest, 'messages' | 'seed'>,
): Promise<TextReply> {
  const { prefix, question } = fillTemplate(template, sample.world.describe(sample.state));
  const messages = [...prefix, { role: 'user' as const, content: question }];
  return text({ ...request, messages, seed: 1 }, new AbortController().signal);
}

async function valueSignal(
  text: TextModel,
  template: Template,
  states: { good: Sample[]; bad: Sample[] },
): Promise<string> {
  const valuesOf = async (samples: Sample[]): Promise<number[]> => {
    const values = [];
    for (const sample of samples) {
      const request = { choices: VALUE_LABELS, readFirstToken: true, maxTokens: 1, temperature: 1 };
      const { firstTokens = [] } = await ask(text, template, sample, request);
      values.push(labelProbabilities(firstTokens, VALUE_LABELS)?.[VALUE_LABELS[0]] ?? 0);
    }
    return values;
  };
  return decimal(areaUnderCurve(await valuesOf(states.good), await valuesOf(states.bad)));
}

/** How often the model's first choice keeps the target in reach, and how often a blind one would. */
async function choiceSignal(text: TextModel, template: Template, samples: Sample[]): Promise<string[]> {
  let hits = 0;
  const chances = [];
  for (const sample of samples) {
    const moves = movesFrom(sample.world, sample.state) ?? [];
    const good = moves.filter((move) => canReachTarget(sample.world, move.state));
    const choices = moves.flatMap((move) => move.spellings);
    const reply = await ask(text, template, sample, { choices, maxTokens: CHOICE_TOKENS, temperature: 0 });
    if (good.some((move) => move.spellings.includes(reply.text.trim()))) hits++;
    chances.push(good.length / moves.length);
  }
  return [percent(wilson(hits / samples.length, samples.length)), `${Math.round(mean(chances) * 100)}%`];
}

runCommand(async () => {
  const { values: flags } = parseArgs({
    options: {
      ...COMMON_FLAGS,
      ranks: { type: 'string', default: '1-900' },
      count: { type: 'string', default: '30' },
    },
  });
  const count = positiveInteger(flags.count, 'count');
  const puzzles = loadPuzzles(flags.puzzles, flags.ranks).slice(0, 200);
  const { name, text } = await connect(flags);
  const [three, two] = [sampleStates(puzzles, 1, count), sampleStates(puzzles, 2, count)];

  const choiceRows = [];
  for (const [numbers, states, templates] of [
    ['two', two, { shipped: PROMPTS.chooseLast, ...RIVAL_LAST_STEPS }],
    ['three', three, { shipped: PROMPTS.choose, ...RIVAL_STEPS }],
  ] as const) {
    for (const [label, template] of Object.entries(templates)) {
      choiceRows.push([numbers, label, ...(await choiceSignal(text, template, states.good))]);
    }
  }
  console.log(`${name}, ${count} states of each kind\n`);
  console.log(
    markdownTable(['Numbers left', 'Step prompt', 'First choice is right', 'Blind'], choiceRows),
    '\n',
  );

  const valueRows = [];
  for (const [label, template] of Object.entries({ shipped: PROMPTS.verdict, ...RIVAL_VALUE_PROMPTS })) {
    valueRows.push([label, await valueSignal(text, template, three), await valueSignal(text, template, two)]);
  }
  console.log(markdownTable(['Value prompt', 'AUC, three numbers', 'AUC, two numbers'], valueRows));
});
