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

/** Where the target lies from the focus, in the order that the page is drawn in. */
function bearing(target) {
  let focused = document.activeElement;
  while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused === target) return 'here';
  const drawn = (node) =>
    node.assignedElements?.().length ? node.assignedElements() : (node.shadowRoot ?? node).children;
  const flatten = (node) => [node, ...[...drawn(node)].flatMap(flatten)];
  const order = flatten(document.body);
  return order.indexOf(target) < order.indexOf(focused) ? 'behind' : 'ahead';
}

/** Only real key presses move the focus, so a control that Tab cannot reach fails the test. */
async function tabTo(control) {
  await control.waitFor();
  await expect.poll(() => control.isEnabled()).toBe(true);
  const { keyboard } = control.page();
  for (let presses = 0; presses < MAX_TABS; presses++) {
    const where = await control.evaluate(bearing);
    if (where === 'here') return;
    // In a code editor Tab indents, unless Escape comes first.
    if ((await control.page().locator('.cm-focused').count()) > 0) await keyboard.press('Escape');
    await keyboard.press(where === 'ahead' ? 'Tab' : 'Shift+Tab');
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
