// npm runs `prepare` when it packs, when it installs from git, and after every `npm ci` in a
// checkout. Only the first two need a build: in a checkout, `npm start` and `npm test` make it.
import { execSync } from 'node:child_process';
import { sep } from 'node:path';

const { npm_command: command = '', INIT_CWD: calledFrom = '' } = process.env;
const isPacking = ['pack', 'publish'].includes(command);
const isInCheckout = (calledFrom + sep).startsWith(process.cwd() + sep);

// `npm pack` prints the file's name, and nothing may come before it.
if (isPacking ? !process.env.npm_config_ignore_scripts : !isInCheckout) {
  execSync('npm run build', { stdio: ['ignore', 2, 2] });
}
