// The first screen, the tour and the lessons, in a browser without WebGPU.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { METHODS } from '../../src/methods/registry.ts';
import { button, expectSound, field, inspector, pageLink, result } from '../support/page.ts';
import { useSite } from '../support/site.ts';
import { testEachWay } from '../support/ways.ts';

const site = useSite({ webgpu: false });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const recording = (id) => JSON.parse(readFileSync(`public/recordings/${id}.json`, 'utf8'));
const shows = (region, text) => region.getByText(text).first().waitFor();

test('the first screen plays a recording on at most 100 kB of JavaScript, with no worker', async () => {
  const page = await site.visit({ at: '' });
  await shows(result(page), recording('4-9-10-13-default').answer);
  const slider = page.getByRole('slider');
  const before = await slider.inputValue();
  await expect.poll(() => slider.inputValue()).not.toBe(before);
  const scripts = site.requested.filter((path) => path.endsWith('.js'));
  const sizes = scripts.map((path) => gzipSync(readFileSync(`dist/assets/${path.split('/').at(-1)}`)).length);
  expect(scripts).not.toEqual([]);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(100_000);
  expect(page.workers()).toEqual([]);
});

testEachWay(site, 'a visitor takes the tour, opens an example and tries it', async ({ visit, user }) => {
  const page = await visit('');
  await shows(result(page), 'Recorded');
  await shows(result(page), 'SmolLM2 1.7B');
  const tour = page.getByRole('region', { name: 'Tour' });
  await user.press(button(page, 'Take the tour'));
  await user.press(button(tour, 'Next'));
  const { events, best } = recording('4-9-10-13-default');
  const nodes = events.flatMap(({ node }) => node ?? []);
  await shows(inspector(page), nodes[nodes[nodes[best].parent].parent].text);
  await expectSound(page);
  await user.press(button(tour, 'Skip'));
  await tour.waitFor({ state: 'detached' });

  await user.press(button(page, 'A word problem'));
  const { problem } = recording('word').settings;
  await shows(result(page), recording('word').answer);
  await user.press(link(page, 'Try it yourself'));
  await expect.poll(() => field(page, 'Problem').inputValue()).toBe(problem);
});

testEachWay(site, 'a class sees the recordings and runs a method', async ({ visit, user }) => {
  const page = await visit('');
  await user.press(pageLink(page, 'Learn'));
  await user.press(link(page, '5 10 12 11, unsolvable'));
  await page.getByRole('heading', { name: 'Make 24 from 5 10 12 11' }).waitFor();
  await user.press(link(page, 'Minimal Tree of Thoughts'));
  await shows(result(page), 'minimal');
  await shows(result(page), 'Recorded');
  await expectSound(page);
  await user.press(link(page, 'LATS'));
  await shows(result(page), 'Simulated');
  await user.press(button(page, 'Run it again'));
  await expect.poll(() => link(page, 'Try it yourself').getAttribute('href')).toMatch(/method=lats.*seed=29/);
});

test('every method has a lesson, whose example runs', async () => {
  const page = await site.visit({ at: '#/learn' });
  for (const { label } of Object.values(METHODS)) {
    await page.getByRole('navigation', { name: 'Lessons' }).getByText(label, { exact: true }).click();
    await page.getByRole('heading', { name: label, exact: true }).waitFor();
    await shows(page, 'In the example.');
    await shows(result(page), /^(Verified|Not found)$/);
  }
});

test('the chosen theme overrides the system’s, and outlasts a reload', async () => {
  const page = await site.visit({ at: '', colorScheme: 'light' });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await field(page, 'Theme').selectOption('Dark');
  const dark = await background();
  expect(dark).not.toBe(light);
  await page.reload();
  expect([await field(page, 'Theme').inputValue(), await background()]).toEqual(['dark', dark]);
});

test('a recording that cannot be fetched is reported, and can be tried again', async () => {
  site.intercept = (request, response) => request.url.includes('recordings') && response.writeHead(503).end();
  const page = await site.visit({ at: '' });
  await shows(page.getByRole('alert'), '503');
  site.intercept = () => false;
  await button(page, 'Try again').click();
  await shows(result(page), 'Recorded');
});
