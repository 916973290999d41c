import { afterEach, expect, test, vi } from 'vitest';
import { completion, mockEndpoint } from '../../../tests/support/mock-endpoint.ts';
import { exportRun } from '../../runs/file.ts';
import { solve } from '../../solve.ts';
import { loadForm, saveForm } from '../../ui/state/form/form.ts';
import { endpointModel } from './model.ts';

const KEY = 'sk-0123456789abcdef';
afterEach(() => vi.unstubAllGlobals());

test.each([
  ['a reply', completion(`Bad key ${KEY}`)],
  ['a refusal', { status: 401, body: `Bad key ${KEY}.` }],
])('a key that comes back in %s stays out of the run', async (_where, reply) => {
  const server = await mockEndpoint(() => reply);
  const model = endpointModel({ url: server.origin, apiKey: `${KEY} ` });
  const run = await solve({ task: 'open', problem: 'Why?', method: 'direct', model }).finally(() =>
    server.close(),
  );
  expect(exportRun(run)).toContain('Bad key [key]');
  expect(exportRun(run)).not.toContain(KEY);
});

test.each([{ url: KEY }, { url: `https://a.example/${KEY}` }, { url: 'https://a.example', model: KEY }])(
  'a key in %j is refused, and not repeated',
  (options) =>
    expect(() => endpointModel({ ...options, apiKey: KEY })).toThrow(/^(?!.*sk-)The server address/),
);

test.each([`https://me:${KEY}@a.example/v1`, `https://a.example/v1?key=${KEY}`])(
  '%s is stored without its key',
  (endpointUrl) => {
    const stored = new Map();
    vi.stubGlobal('localStorage', {
      getItem: (name) => stored.get(name),
      setItem: (name, text) => stored.set(name, text),
    });
    const form = loadForm();
    saveForm({
      ...form,
      model: { ...form.model, endpointUrl },
      evaluator: { ...form.evaluator, endpointUrl },
    });
    expect(loadForm().model.endpointUrl).toBe('https://a.example/v1');
    expect([...stored.values()].join()).not.toContain(KEY);
  },
);
