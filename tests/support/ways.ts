// A flow is tried by mouse or by keyboard alone, wide or narrow, light or dark. It names its own way, and the
// full matrix adds the other three.
import { expect, test } from 'vitest';
import { FULL_MATRIX } from './matrix.ts';

const WAYS = {
  'mouse, wide': { hands: 'mouse', width: 1280, colorScheme: 'light' },
  'keyboard, wide': { hands: 'keyboard', width: 1280, colorScheme: 'dark' },
  'mouse, narrow': { hands: 'mouse', width: 360, colorScheme: 'dark' },
  'keyboard, narrow': { hands: 'keyboard', width: 360, colorScheme: 'light' },
};
const MAX_TABS = 200;

/** The keys that move the focus one stop towards the target, in the order that the page is drawn in. */
function keysTowards(target) {
  let focused = document.activeElement;
  while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused === target) return [];
  const drawn = (node) =>
    node.assignedElements?.().length ? node.assignedElements() : (node.shadowRoot ?? node).children;
  const flatten = (node) => [node, ...[...drawn(node)].flatMap(flatten)];
  const order = flatten(document.body);
  const tab = order.indexOf(target) < order.indexOf(focused) ? 'Shift+Tab' : 'Tab';
  // In a code editor Tab indents, unless Escape comes first.
  return focused.closest('.cm-editor') ? ['Escape', tab] : [tab];
}

/** Only real key presses move the focus, so a control that Tab cannot reach fails the test. */
async function tabTo(control) {
  await control.waitFor();
  await expect.poll(() => control.isEnabled()).toBe(true);
  for (let presses = 0; presses < MAX_TABS; presses++) {
    const keys = await control.evaluate(keysTowards);
    if (keys.length === 0) return;
    for (const key of keys) await control.page().keyboard.press(key);
  }
  throw new Error(`Tab never reaches ${control}`);
}

export const mouse = {
  reach: (control) => control.click(),
  press: (control) => control.click(),
  type: (control, text) => control.fill(text),
  choose: (control, label) => control.selectOption({ label }),
};

const keyboard = {
  reach: tabTo,
  async press(control) {
    await tabTo(control);
    const isTicked = await control.evaluate(({ type }) => type === 'checkbox' || type === 'radio');
    await control.page().keyboard.press(isTicked ? 'Space' : 'Enter');
  },
  async type(control, text) {
    await tabTo(control);
    await control.page().keyboard.press('ControlOrMeta+A');
    await control.page().keyboard.insertText(text);
  },
  async choose(control, label) {
    await tabTo(control);
    const offset = () =>
      control.evaluate(
        (select, label) => [...select.options].findIndex((one) => one.label === label) - select.selectedIndex,
        label,
      );
    for (let presses = 0; presses < MAX_TABS; presses++) {
      const ahead = await offset();
      if (ahead === 0) return;
      await control.page().keyboard.press(ahead > 0 ? 'ArrowDown' : 'ArrowUp');
    }
    throw new Error(`The arrows never reach ${label}`);
  },
};

/** `flow` gets `visit`, which opens the site at an address, and a `user` with one of the two hands. */
export function testFlow(site, way, name, flow) {
  test.for(FULL_MATRIX ? Object.keys(WAYS) : [way])(`${name} (%s)`, (one) => {
    const { hands, width, colorScheme } = WAYS[one];
    return flow({
      visit: (at, more) => site.visit({ at, viewport: { width, height: 800 }, colorScheme, ...more }),
      user: { hands, ...{ mouse, keyboard }[hands] },
    });
  });
}
