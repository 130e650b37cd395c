import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROGRAM = fileURLToPath(new URL('../../bin/separatrix.js', import.meta.url));

export interface ServerProcess {
  url: string;
  pid: number;
  dataDir: string;
  /** Everything that it has printed so far. */
  output(): string;
  /** Ends the process, and leaves its folder. */
  kill(signal: NodeJS.Signals): Promise<void>;
  stop(): Promise<void>;
}

/** Runs the built `separatrix serve` on a free port and a folder of its own. */
export async function startBuiltServer(env: Record<string, string> = {}): Promise<ServerProcess> {
  const dataDir = env.SEPARATRIX_DATA_DIR ?? (await mkdtemp(join(tmpdir(), 'separatrix-')));
  const child = spawn(process.execPath, [PROGRAM, 'serve'], {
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
      const address = /running at (\S+)\n/.exec(output);
      if (address) resolve(address[1]);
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
      await exited;
    },
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
      await rm(dataDir, { recursive: true });
    },
  };
}
