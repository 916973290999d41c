// What a user does and sees, by the labels on the page.
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { expect, onTestFinished } from 'vitest';
import { mockEndpoint } from './mock-endpoint.ts';

export const game24 = (Problem = '4 9 10 13') => ({ Task: 'Game of 24', Problem });

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const pageLink = (page, name) =>
  page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name, exact: true });
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const result = (page) => page.getByRole('region', { name: 'Result' });
export const inspector = (page) => page.getByRole('region', { name: 'Selected node' });
export const comparison = (page) => page.getByRole('region', { name: 'Comparison' });
export const pastRuns = (page) => page.getByRole('region', { name: 'Past runs' }).getByRole('listitem');

export const hasFocus = (control) => control.evaluate((element) => element.matches(':focus'));

/** A code field is a text area until its editor has loaded. */
export const editorsReady = (page) =>
  page.locator('bw-code-editor textarea').first().waitFor({ state: 'detached' });

export async function codeIn(page, label) {
  await editorsReady(page);
  return (await field(page, label).locator('.cm-line').allTextContents()).join('\n');
}

/** Opens the fold of the form that has this title, if it is shut. */
export async function unfold(page, title, user = { press: (control) => control.click() }) {
  const summary = page.locator('.fold > summary', { has: page.getByText(title, { exact: true }) });
  if (!(await summary.evaluate(({ parentElement }) => parentElement.open))) await user.press(summary);
}

export async function fillIn(page, values) {
  for (const [label, value] of Object.entries(values)) {
    const control = field(page, label);
    await control.waitFor({ state: 'attached' });
    await editorsReady(page);
    const shutFold = await control.evaluate(
      (element) => element.closest('.fold:not([open])')?.querySelector('summary span').textContent,
    );
    if (shutFold) await unfold(page, shutFold);
    if (await control.evaluate(({ tagName }) => tagName === 'SELECT'))
      await control.selectOption({ label: value });
    else await control.fill(value);
  }
}

/** Fills in the form, and presses Solve. */
export async function solveWith(page, values) {
  await fillIn(page, values);
  await button(page, 'Solve').click();
}

/** Waits for the status, and for the page to be ready for the next run unless it is mid-run. */
export async function waitForStatus(page, status) {
  await result(page).getByRole('status').getByText(status, { exact: true }).waitFor();
  if (status !== 'Paused' && status !== 'Searching') await button(page, 'Solve').click({ trial: true });
}

export const shownAnswer = (page) => result(page).locator('.headline').innerText();

export async function shownFigure(page, name) {
  const figure = await result(page).locator(`dt:text-is("${name}") + dd`).textContent();
  return parseFloat(figure.replaceAll(',', ''));
}

/** Every run in IndexedDB, read without the product's code. */
export function storedRuns(page) {
  return page.evaluate(async () => {
    const settled = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open('branchwork'));
    const table = database.transaction('runs').objectStore('runs');
    const [keys, values] = await Promise.all([settled(table.getAllKeys()), settled(table.getAll())]);
    database.close();
    const chunksOf = (key) =>
      values.filter((_, at) => keys[at][0] === 'events' && `run:${keys[at][1]}` === key);
    return values.flatMap((value, at) =>
      value.events ? [{ ...value, events: [...value.events, ...chunksOf(keys[at]).flat()] }] : [],
    );
  });
}

/** A mock server for one test, and the fields that choose it. */
export async function serverModel(respond) {
  const server = await mockEndpoint(respond);
  onTestFinished(server.close);
  return { server, choice: { Model: 'On a server', 'Server address': server.origin } };
}

/** The text of the file that a button downloads. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path(), 'utf8');
}

export async function pickFile(page, buttonName, name, contents) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, buttonName).click()]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(contents) });
}

export async function dropFile(target, name, text) {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  for (const type of ['dragenter', 'drop']) await target.dispatchEvent(type, { dataTransfer });
}

/** The page fits its width, and axe finds no serious fault. */
export async function expectSound(page) {
  const { width } = page.viewportSize();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}
