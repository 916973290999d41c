// To install from a git URL, npm runs `prepare` and no other script, so this has to build. It also runs it
// for `npm ci` and `npm pack` in the checkout, where the first needs no build and `prepack` has made one.
import { execSync } from 'node:child_process';
import { realpathSync } from 'node:fs';

const project = process.env.npm_config_local_prefix;
const inOwnCheckout = project !== undefined && realpathSync(project) === realpathSync('.');
if (!inOwnCheckout) execSync('npm run build', { stdio: 'inherit' });
