// docs/reference/benchmarks.md has the flags.
import { benchEndpoint } from './endpoint.ts';
import { runCommand } from './flags.ts';
import { benchStudy } from './study.ts';

const given = (flag: string): boolean => process.argv.some((argument) => argument.split('=')[0] === flag);
// Vite and Playwright are slow to load, and only this one needs them.
const benchSpeed = async (): Promise<void> => (await import('./speed/speed.ts')).benchSpeed();

runCommand(given('--speed') ? benchSpeed : given('--url') ? benchEndpoint : benchStudy);
