// The browser's side of the frame benchmark: the real explorer, on a real run.
import { simulatedModel, solve } from '../src/index.ts';
import type { Run } from '../src/runs/run.ts';
import { RunView } from '../src/ui/state/run-view.ts';
import theme from '../src/ui/theme.css?raw';
import '../src/ui/tree/run-explorer.ts';
import type { RunExplorer } from '../src/ui/tree/run-explorer.ts';
import type { TreeCanvas } from '../src/ui/tree/tree-canvas.ts';
import { UPDATE_EVERY_MS } from '../workers/current-job.ts';

const NODES = 10_000;
/** Only the last of the growth is timed, as it is the slowest. */
const GROWS_FROM = 0.8;
const SPELL_MS = 4000;

/** With the wrong approach, no answer passes and the search spends its whole budget. */
const REQUEST = {
  task: 'arithmetic',
  problem: '47, + 38, * 6, - 95, * 4, + 67, - 29, * 3, + 11, - 58, + 93, - 17, + 64',
  model: simulatedModel({ parameters: 1e8, wrongApproach: 1 }),
  budget: { steps: NODES + 20 },
  seed: 1,
};

/** LATS has the most to explain, and sampling fills every row of every column. */
const SEARCHES = {
  LATS: { method: 'lats', options: { preset: 'study' } },
  Sampling: { method: 'repeated-sampling' },
};

export interface Spell {
  name: string;
  nodes: number;
  /** From each frame to the next, in milliseconds. */
  frames: number[];
  /** Whether the picture was different afterwards. */
  changed: boolean;
}

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

async function timeFrames(duration: number, eachFrame?: (elapsed: number) => void): Promise<number[]> {
  const frames = [];
  const start = await nextFrame();
  for (let latest = start; latest - start < duration;) {
    eachFrame?.(latest - start);
    const now = await nextFrame();
    frames.push(now - latest);
    latest = now;
  }
  return frames;
}

/** The explorer, and its parts as a user meets them. */
async function show(view: RunView, zoomedIn: boolean): Promise<{ tree: Element; canvas: HTMLCanvasElement }> {
  const explorer = Object.assign(document.createElement('bw-run-explorer') as RunExplorer, { view });
  // As tall as on the largest screen.
  explorer.style.setProperty('--tree-height', '620px');
  document.body.replaceChildren(explorer);
  await timeFrames(200);
  const element = explorer.shadowRoot?.querySelector<TreeCanvas>('bw-tree-canvas');
  const parts = element?.shadowRoot;
  const [tree, canvas] = [parts?.querySelector('[role=tree]'), parts?.querySelector('canvas')];
  if (!tree || !canvas) throw new Error('The explorer shows no tree.');
  if (zoomedIn) {
    const { x, y, width, height } = tree.getBoundingClientRect();
    const wheel = { deltaY: -100, ctrlKey: true, clientX: x + width / 2, clientY: y + height / 2 };
    const rowHeight = (): number => element?.stage?.camera?.rowHeight ?? Infinity;
    // There is most to draw when every row is only just high enough for a label.
    while (rowHeight() < 13.5) tree.dispatchEvent(new WheelEvent('wheel', { ...wheel, deltaY: -5 }));
    await timeFrames(400);
  }
  return { tree, canvas };
}

async function pan(run: Run, zoomedIn: boolean): Promise<Omit<Spell, 'name'>> {
  const view = new RunView(run);
  const { tree, canvas } = await show(view, zoomedIn);
  const before = canvas.toDataURL();
  const mouse = (type: string, elapsed: number): boolean =>
    tree.dispatchEvent(
      new MouseEvent(type, {
        view: window,
        bubbles: true,
        composed: true,
        clientX: 400 + 60 * Math.sin(elapsed / 300),
        clientY: 300 + (zoomedIn ? -elapsed : 60 * Math.sin(elapsed / 200)),
      }),
    );
  mouse('mousedown', 0);
  const frames = await timeFrames(SPELL_MS, (elapsed) => mouse('mousemove', elapsed));
  mouse('mouseup', SPELL_MS);
  return { frames, nodes: view.log.nodes.length, changed: canvas.toDataURL() !== before };
}

async function grow({ events, ...ended }: Run, zoomedIn: boolean): Promise<Omit<Spell, 'name'>> {
  const head = { ...ended, status: 'running' as const, best: undefined };
  let sent = Math.floor(events.length * GROWS_FROM);
  const view = new RunView({ ...head, events: events.slice(0, sent) });
  const { canvas } = await show(view, zoomedIn);
  const before = canvas.toDataURL();
  const batch = Math.ceil((events.length - sent) / (SPELL_MS / UPDATE_EVERY_MS - 2));
  const timer = setInterval(
    // A worker's message is copied on arrival.
    () => view.advance(structuredClone({ head, events: events.slice(sent, (sent += batch)) })),
    UPDATE_EVERY_MS,
  );
  const frames = await timeFrames(SPELL_MS);
  while (sent < events.length) frames.push(...(await timeFrames(UPDATE_EVERY_MS)));
  clearInterval(timer);
  return { frames, nodes: view.log.nodes.length, changed: canvas.toDataURL() !== before };
}

export async function measureFrames(): Promise<{ idle: number[]; spells: Spell[] }> {
  document.head.append(Object.assign(document.createElement('style'), { textContent: theme }));
  const idle = await timeFrames(SPELL_MS / 2);
  const spells: Spell[] = [];
  for (const [search, method] of Object.entries(SEARCHES)) {
    const run = await solve({ ...REQUEST, ...method });
    for (const [action, measure] of Object.entries({ pans: pan, grows: grow }))
      for (const zoomedIn of [false, true])
        spells.push({
          name: `${search}: ${action}, ${zoomedIn ? 'zoomed in' : 'fitted'}`,
          ...(await measure(run, zoomedIn)),
        });
  }
  return { idle, spells };
}
