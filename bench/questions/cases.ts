// The problems, each with a user who answers from its reference solution.
import { readFileSync } from 'node:fs';
import { DFA } from 'refa';
import { type ProblemItem, TASKS } from '../../src/index.ts';
import { referenceUser } from '../../src/questions/reference-user.ts';
import type { AnswerQuestion } from '../../src/questions/replies.ts';
import { automatonOf } from '../../src/tasks/regex/further/automata.ts';
import { readRegexProblem } from '../../src/tasks/regex/problem.ts';
import type { Task } from '../../src/tasks/task.ts';
import { loadTaskProblems } from '../task-problems.ts';
import { accepts, translateTarget } from './structured-regex.ts';

export interface Case {
  task: Task;
  problem: ProblemItem;
  user: AnswerQuestion;
  /** For a pattern, a stricter grade: whether it matches just the strings that the target does. */
  isExact?: (answer: string) => boolean;
}

type Row = Record<string, string>;

function patternCase(problem: ProblemItem, { target = '' }: Row): Omit<Case, 'task' | 'problem'> {
  const dfa = translateTarget(target);
  for (const { match, reject } of [problem.text, problem.reference ?? ''].map(readRegexProblem)) {
    if (!match.every((text) => accepts(dfa, text)) || reject.some((text) => accepts(dfa, text)))
      throw new Error(`The translation of ${target} disagrees with its own examples.`);
  }
  // The data set has no white space, so its targets do not mean to say anything about that.
  const printable = translateTarget('star(or(<let>,or(<num>,<spec>)))');
  const inAlphabet = (other: DFA): DFA => {
    const part = DFA.fromIntersection(other, printable);
    part.minimize();
    return part;
  };
  return {
    user({ input }) {
      const text = JSON.parse(input) as string;
      if (!accepts(printable, text)) return undefined;
      return accepts(dfa, text) ? 'match' : 'no match';
    },
    isExact(answer) {
      const own = automatonOf(answer);
      const { match } = readRegexProblem(problem.text);
      // An automaton may leave a part of its pattern out, and would then grade a right one as wrong.
      if (!own || !match.every((text) => accepts(own, text)))
        console.error(`${answer} cannot be graded exactly.`);
      return own !== undefined && inAlphabet(own).structurallyEqual(inAlphabet(dfa));
    },
  };
}

export function loadCases(id: string, file: string, tuning: boolean): Case[] {
  const task = TASKS[id] as Task;
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  const rows = new Map(
    lines.map((line) => JSON.parse(line) as Row).map((row) => [row.task_id ?? row.id, row]),
  );
  return loadTaskProblems(id, file, tuning).map((problem) => {
    const row = rows.get(problem.id) ?? {};
    if (id === 'regex') return { task, problem, ...patternCase(problem, row) };
    return {
      task,
      problem,
      user: referenceUser(task, problem.text, problem.solution ?? '', { options: {} }),
    };
  });
}
