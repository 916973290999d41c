// An experiment from the worker's host into storage and back.
import 'fake-indexeddb/auto';
import { createStore, setMany } from 'idb-keyval';
import { expect, onTestFinished, test, vi } from 'vitest';
import savedFirst from '../../../tests/fixtures/experiments/version-1.json';
import { Desk } from '../../../workers/desk.ts';
import { CompareHost } from '../../../workers/hosts/compare.ts';
import { placesOf } from '../../compare/places.ts';
import { compare, makeArithmeticProblems, simulatedModel } from '../../index.ts';
import { headline } from '../compare/headline.ts';
import { presetJob, STUDY_PRESETS } from '../compare/study-presets.ts';
import { Experiment } from './compare-experiment.ts';
import { ExperimentStorage } from './compare-storage.ts';

const preset = presetJob(STUDY_PRESETS[1], [5, 8]);
const job = { ...preset, problems: preset.problems.slice(0, 3), budgets: preset.budgets.slice(0, 2) };
const host = () => new CompareHost(new Desk());
const timeless = (trials) => trials.map((trial) => ({ ...trial, spent: { ...trial.spent, seconds: 0 } }));

async function perform(experiment) {
  const { trials, state } = experiment;
  const earlier = trials.length > 0 ? { done: trials.length, versions: state.versions } : undefined;
  experiment.end(await host().compare(experiment.job, earlier, {}, (update) => experiment.add(update)));
  return experiment;
}

const whole = await perform(new Experiment(job));
const batch = (from, to) => ({
  versions: whole.state.versions,
  trials: whole.trials.slice(from, to),
  runs: [],
});

test.each([1, 16, 29, 48])(
  'cut after %i trials, it resumes from storage and ends as the whole one',
  async (cut) => {
    const [storage, first] = [new ExperimentStorage(), new Experiment(job)];
    for (let from = 0; from < cut; from += 2) {
      first.add(batch(from, Math.min(cut, from + 2)));
      await storage.save(first);
    }
    const resumed = await perform(await new ExperimentStorage().load(first.state.id));
    // The seconds show that the saved trials were not made again.
    expect(resumed.trials.slice(0, cut)).toEqual(first.trials);
    expect(timeless(resumed.trials)).toEqual(timeless(whole.trials));
    expect(resumed.state.ending).toEqual({ status: 'finished' });
  },
);

test('a save writes only what is new, makes up for one that failed, and deleting leaves nothing', async () => {
  const [storage, experiment] = [new ExperimentStorage(), new Experiment(job)];
  const { id } = experiment.state;
  experiment.add(batch(0, 40));
  await storage.save(experiment);
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementationOnce(() => {
    throw new DOMException('Full', 'QuotaExceededError');
  });
  onTestFinished(() => put.mockRestore());
  experiment.add({ ...batch(40, 41), runs: [{ answer: 'kept' }] });
  await expect(storage.save(experiment)).rejects.toThrow('Full');
  expect(await storage.loadRun(experiment, 40)).toEqual({ answer: 'kept' });
  put.mockClear();
  experiment.add(batch(41, 42));
  await storage.save(experiment);
  expect(put.mock.calls.map(([value]) => value.answer ?? value.done ?? value.trials.length)).toEqual([
    'kept',
    42,
    2,
  ]);
  expect(experiment.unsavedRuns.size).toBe(0);
  expect((await storage.load(id)).trials).toEqual(whole.trials.slice(0, 42));

  const others = (await storage.list()).length - 1;
  await storage.remove(id);
  expect([(await storage.list()).length, await storage.loadRun(experiment, 40)]).toEqual([others, undefined]);
  await expect(storage.load(id)).rejects.toThrow('deleted');
});

test('an experiment saved in format version 1 still opens', async () => {
  await setMany(savedFirst, createStore('branchwork-experiments', 'experiments'));
  const { covered, total, rows } = await new ExperimentStorage().load('first');
  expect([covered, total]).toEqual([2, 6]);
  expect(rows.map(([{ arm, trials }]) => [arm, ...trials.flat().map(({ answer }) => answer)])).toEqual([
    ['Chain of thought', '6', '21'],
    ['LATS', '6', '20'],
  ]);
});

test('a rebuilt run has the events of the run that was counted', async () => {
  const counted = [];
  const build = ({ parameters }) => simulatedModel({ parameters });
  await compare({
    ...{ ...job, model: build(job.model), onProgress: ({ run }) => counted.push(run) },
    arms: job.arms.map((arm) => ({ ...arm, evaluator: arm.evaluator && build(arm.evaluator) })),
  });
  for (const place of placesOf(3, Array(8).fill(1), 2)) {
    const { problem, arm, budget } = place;
    const [index, alone] = [whole.indexOf(place), { ...job, problems: [job.problems[problem]] }];
    const run = await host().rebuild(alone, { arm, budget }, whole.trials[index], whole.state.versions[arm]);
    expect([run.settings, run.events]).toEqual([counted[index].settings, counted[index].events]);
  }
});

test('once a method has changed, its experiment is neither resumed nor rebuilt', async () => {
  const [[trial], [version]] = [whole.trials, whole.state.versions];
  const rebuild = (...given) => host().rebuild(job, { arm: 0, budget: 0 }, ...given);
  await expect(rebuild(trial, 'older')).rejects.toThrow('another search');
  await expect(rebuild({ ...trial, answer: 'other' }, version)).rejects.toThrow('another search');
  await expect(host().compare(job, { done: 1, versions: ['older'] }, {}, () => {})).rejects.toThrow(
    'have changed',
  );
});

test.each([
  [40, 'deeper', [4], /^At 4 solutions, B solved \d+% and A \d+%\. The gap is more than noise\.$/],
  [2, 'deeper', [4], /The gap could be only noise, so/],
  [10, 'cot', [2, 4], /The gap could be only noise at every budget/],
  [
    40,
    'deeper',
    [1, 4, 8],
    /B leads by more than noise at 4 and 8 solutions\. At 1 solution the gap could be/,
  ],
])('on %i problems, the headline weighs %s against cot at %j', async (count, method, budgets, words) => {
  const { rows } = await perform(
    new Experiment({
      ...{ ...job, taskOptions: {}, problems: makeArithmeticProblems({ count }) },
      budgets: budgets.map((solutions) => ({ solutions })),
      arms: [
        { name: 'A', method: 'cot' },
        { name: 'B', method },
      ],
    }),
  );
  const phrases = headline(rows).map((phrase) => phrase.name ?? phrase);
  expect(phrases.join('')).toMatch(words);
});
