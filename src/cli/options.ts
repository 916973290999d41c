import { isIPv6 } from 'node:net';
import { parseArgs } from 'node:util';
import { InputError, messageOf, quote } from '../errors.ts';

export interface Address {
  host: string;
  port: number;
}

export interface CommandOptions extends Address {
  help: boolean;
  version: boolean;
}

/** A browser stores runs and models by origin, so changing either of these would hide every user's data. */
const DEFAULT: Address = { host: '127.0.0.1', port: 7424 };
const MAX_PORT = 65_535;

export const HELP = `Serves the Branchwork page until you press Ctrl+C.

Usage: branchwork [options]

  -p, --port <number>   The port (default ${DEFAULT.port}; 0 takes any free one)
      --host <address>  The address to listen on (default ${DEFAULT.host}, this computer only)
  -v, --version         Print the version
  -h, --help            Print this help

The browser keeps runs and models under the page's address, so use the same one each time.`;

const FLAGS = {
  port: { type: 'string', short: 'p', default: String(DEFAULT.port) },
  host: { type: 'string', default: DEFAULT.host },
  version: { type: 'boolean', short: 'v', default: false },
  help: { type: 'boolean', short: 'h', default: false },
} as const;

function readFlags(args: string[]): Omit<CommandOptions, 'port'> & { port: string } {
  try {
    return parseArgs({ args, options: FLAGS }).values;
  } catch (cause) {
    throw new InputError(`${messageOf(cause)}\nRun branchwork --help to see the options.`, { cause });
  }
}

export function parseOptions(args: string[]): CommandOptions {
  const { port, host, ...rest } = readFlags(args);
  if (!/^\d+$/.test(port) || Number(port) > MAX_PORT)
    throw new InputError(`--port must be a whole number from 0 to ${MAX_PORT}, not ${quote(port)}.`);
  // An IPv6 address has brackets in a URL, and none on a socket.
  const bareHost = host.replace(/^\[(.*)\]$/, '$1');
  // Node would take an empty host to mean every network.
  if (!/^[\w.-]+$/.test(bareHost) && !isIPv6(bareHost))
    throw new InputError(`--host must be a name or an address such as ${DEFAULT.host}, not ${quote(host)}.`);
  return { ...rest, host: bareHost, port: Number(port) };
}
