// Ways to put Branchwork, Vite and TypeScript into an empty project.
import { cpSync, mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import lock from '../../package-lock.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };
import { run } from './commands.ts';

const TOOLS = ['vite', 'typescript'];

async function pack(project, ...flags) {
  await run('.', 'npm', 'pack', '--pack-destination', project, ...flags);
  return join(project, `${manifest.name}-${manifest.version}.tgz`);
}

const npmInstall = (project, source) =>
  run(project, 'npm', 'install', source, ...TOOLS.map((name) => `${name}@${manifest.devDependencies[name]}`));

/** Needs no network and no second build. Of the checkout's packages, it gets only those that users would. */
async function unpackTarball(project) {
  const installed = join(project, 'node_modules', manifest.name);
  mkdirSync(installed, { recursive: true });
  const tarball = await pack(project, '--ignore-scripts');
  await run(installed, 'tar', '--extract', '--gzip', '--strip-components=1', '--file', tarball);
  rmSync(tarball);
  for (const [path, { dev, optional, devOptional }] of Object.entries(lock.packages))
    if (path && !dev && !optional && !devOptional) cpSync(path, join(project, path), { recursive: true });
  // This links the command, as an install would.
  await run(project, 'npm', 'rebuild', manifest.name, '--ignore-scripts');
  for (const name of TOOLS)
    symlinkSync(realpathSync(join('node_modules', name)), join(project, 'node_modules', name));
}

/** `npm run check:install` asks for the real installs, which take minutes. */
export const SOURCES = process.env.FULL_INSTALL
  ? {
      'the tarball': async (project) => npmInstall(project, await pack(project)),
      'a git URL': (project) => npmInstall(project, `git+${pathToFileURL(resolve('.'))}#HEAD`),
    }
  : { 'the unpacked tarball': unpackTarball };
