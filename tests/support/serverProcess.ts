import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const PROGRAM = fileURLToPath(new URL('../../bin/separatrix.js', import.meta.url));

export interface ServerProcess {
  url: string;
  pid: number;
  dataDir: string;
  /** Everything that it has printed so far. */
  output(): string;
  /** Ends the process, and leaves its folder. Answers the exit code. */
  kill(signal: NodeJS.Signals): Promise<number | null>;
  stop(): Promise<void>;
}

export const runCommand = (words: string[], env: Record<string, string>) =>
  promisify(execFile)(process.execPath, [PROGRAM, ...words], { env });

/** Runs the built `separatrix serve` on a free port and a folder of its own. A worker has no `url`. */
export async function startBuiltServer(
  env: Record<string, string> = {},
  [program, ...words]: string[] = [process.execPath, PROGRAM, 'serve'],
  cwd?: string,
): Promise<ServerProcess> {
  const dataDir = env.SEPARATRIX_DATA_DIR ?? (await mkdtemp(join(tmpdir(), 'separatrix-')));
  const child = spawn(program, words, {
    cwd,
    env: {
      PATH: process.env.PATH,
      PORT: '0',
      SEPARATRIX_DATA_DIR: dataDir,
      SEPARATRIX_RATE_LIMIT_FACTOR: '1000',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const kill = (): boolean => child.kill();
  process.once('exit', kill);

  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      const ready = /running at (\S+)\n|worker is running/.exec(output);
      if (ready) resolve(ready[1]);
    });
    void exited.then(() => reject(new Error(`The server did not start.\n${output}`)));
  });

  return {
    url,
    pid: child.pid!,
    dataDir,
    output: () => output,
    async kill(signal) {
      process.off('exit', kill);
      child.kill(signal);
      return (await exited)[0];
    },
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

export const startWorker = (env: Record<string, string>): Promise<ServerProcess> =>
  startBuiltServer(env, [process.execPath, PROGRAM, 'worker']);
