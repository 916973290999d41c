// Puts a logged decision into words, with the numbers that settled it.
import { quote } from '../../errors.ts';
import type { Decision, DecisionOf, Draw } from '../../search/decisions.ts';
import type { NodeId } from '../../search/events.ts';
import type { Log } from '../../search/log.ts';
import { several } from '../../several.ts';
import { distinctText } from './distinct-text.ts';
import { frontierFigures, selectFigures, strengthFigures } from './sums.ts';

type Name = (node: NodeId) => string;

export const figure = (value: number): string => value.toFixed(2);

function drawn({ draw, count, mean }: Draw): string {
  return `${figure(draw)} (${count === 0 ? 'no scores yet' : `${several(count, 'score')}, mean ${figure(mean)}`})`;
}

function beam({ pass, depth, kept, candidates }: DecisionOf<'beam'>, log: Log): string {
  if (depth === 0) return `Pass ${pass} goes back to the start for more first steps.`;
  const { byUser } = log.node(kept[0]?.node ?? 0);
  if (byUser === 'typed' || byUser === 'expanded')
    return `Pass ${pass} goes back to where you steered the search, for more steps from there.`;
  const cut = kept.at(-1)?.priority;
  if (cut === undefined) return `Every state at level ${depth} was valued at 0, so none was kept.`;
  return `Pass ${pass} kept ${kept.length} of ${several(candidates, 'state')} at level ${depth}, down to a priority of ${figure(cut)}.`;
}

function prune({ node, threshold, kept, pruned }: DecisionOf<'prune'>, name: Name): string {
  const order = kept.map((child) => `${name(child.node)} (${figure(child.priority)})`).join(', then ');
  const entered = `From ${name(node)}, the search enters ${order || 'nothing'}.`;
  const why = threshold > 0 ? `below ${figure(threshold)}` : 'as impossible';
  return pruned.length === 0
    ? entered
    : `${entered} It pruned ${several(pruned.length, 'step')} valued ${why}.`;
}

function frontier(made: DecisionOf<'frontier'>, name: Name): string {
  const { node, cost, runnerUp, size } = made;
  const [first, second] = frontierFigures(made);
  const score = cost
    ? `the lowest cost, g ${first?.g} + h ${first?.h} = ${first?.result}`
    : `the highest priority, ${first?.result}`;
  const next = runnerUp ? ` Next came ${name(runnerUp.node)}, with ${second?.result}.` : '';
  return `Of ${several(size, 'waiting state')}, ${name(node)} had ${score}.${next}`;
}

function select(made: DecisionOf<'select'>, name: Name): string {
  const { rule, node, visits, candidates } = made;
  const totals = selectFigures(made).map((child) => `${name(child.node)} (${child.result})`);
  return `At ${name(node)} (${several(visits, 'visit')}, ${candidates} live steps), ${rule.toUpperCase()} chose ${totals.join(' over ')}.`;
}

function branch(made: DecisionOf<'branch'>, name: Name): string {
  const steps = strengthFigures(made).map(
    ({ node, value, tries, result }) =>
      `the step after ${name(node)}, with strength ${result} (value ${value}, ${several(tries, 'try', 'tries')})`,
  );
  return `The search redraws the weakest step on the path: ${steps.join('. Next weakest was ')}.`;
}

function action({ action: chosen, node, rule, draws }: DecisionOf<'action'>, name: Name): string {
  const what =
    chosen === 'generate'
      ? 'A fresh attempt'
      : `A refinement of the best attempt, which ends in ${name(node)}`;
  if (draws) return `${what}: generating drew ${drawn(draws.generate)}, and refining ${drawn(draws.refine)}.`;
  const why = {
    first: 'the first always is',
    always: 'this method does nothing else',
    alternate: 'it is its turn',
    thompson: 'it drew higher',
  };
  return `${what}: ${why[rule]}.`;
}

function fork({ node, opening, logOdds }: DecisionOf<'fork'>, name: Name): string {
  const line = opening.slice(opening.lastIndexOf('\n') + 1).trim();
  return `A fork of ${name(node)}: it keeps that attempt’s start, and goes on from ${quote(line, 200)}. The model had rated that ${figure(Math.exp(logOdds))} times as likely as what it wrote.`;
}

function adapt({ node, widen, descend, children, leaders }: DecisionOf<'adapt'>, name: Name): string {
  const draws = `At ${name(node)}, going wider drew ${drawn(widen)} and going deeper ${drawn(descend)}`;
  if (leaders.length === 0) return `${draws}, so an attempt is added here.`;
  const ranking = leaders.map((child) => `${name(child.node)}, which drew ${drawn(child)}`).join(', over ');
  return `${draws}. Of ${several(children, 'attempt')} below, it entered ${ranking}.`;
}

export function namesIn(log: Log): Name {
  return (node) =>
    node === 0 ? 'the start' : quote(distinctText(log, node).slice(0, 200).replace(/\s+/g, ' '));
}

export function explain(made: Decision, log: Log): string {
  const name = namesIn(log);
  switch (made.kind) {
    case 'beam':
      return beam(made, log);
    case 'prune':
      return prune(made, name);
    case 'frontier':
      return frontier(made, name);
    case 'select':
      return select(made, name);
    case 'branch':
      return branch(made, name);
    case 'action':
      return action(made, name);
    case 'adapt':
      return adapt(made, name);
    case 'fork':
      return fork(made, name);
    case 'writer':
      return `Model ${made.writer + 1} writes next: ${made.draws.map((draw, index) => `model ${index + 1} drew ${drawn(draw)}`).join(', and ')}.`;
    case 'backtrack':
      return `Nothing below ${name(made.node)} worked, so the search went back up.`;
    case 'widen':
      return `Another step is drawn after ${name(made.node)}: it has ${several(made.visits, 'visit')} for ${several(made.children, 'step')}, with ${made.alive} alive.`;
    case 'backup':
      return `A reward of ${figure(made.reward)} went to ${name(made.node)} and every step above it.`;
    case 'recall':
      return `The model was reminded: ${made.lessons.map((failed) => quote(log.node(failed).reflection?.result.reflection ?? '', 400)).join('; ')}`;
    case 'recheck':
      return made.changed === undefined
        ? `Each step up to ${name(made.node)} was redone, and ${made.unreadable ? `none came out differently, but ${made.unreadable} could not be read` : 'came out the same'}.`
        : `The steps up to ${name(made.node)} were redone, and first came out differently as ${name(made.changed)}.`;
    case 'custom':
      return made.text;
  }
}
