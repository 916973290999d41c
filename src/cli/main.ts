#!/usr/bin/env node
// The `branchwork` command. It is built into lib/, beside dist/.
import { join } from 'node:path';
import { version } from '../../package.json';
import { InputError } from '../errors.ts';
import { HELP, parseOptions } from './options.ts';
import { announcement, serve } from './serve.ts';

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) console.log(HELP);
  else if (options.version) console.log(version);
  else console.log(announcement(options.host, await serve(join(import.meta.dirname, '../dist'), options)));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
