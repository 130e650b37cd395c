/** Drives a stock browser through its W3C WebDriver, since Playwright needs patched builds. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { vi } from 'vitest';

export interface Browser {
  open(url: string): Promise<void>;
  /** Sets a cookie for the site that is open. */
  setCookie(name: string, value: string): Promise<void>;
  /** Runs the body of a function in the page, and returns its result. */
  run(script: string, ...args: unknown[]): Promise<ReturnType<typeof JSON.parse>>;
  close(): Promise<void>;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function startBrowser(program: string): Promise<Browser> {
  const port = await freePort();
  const driver = spawn(program, [`--port=${port}`], { stdio: 'ignore' });
  await once(driver, 'spawn').catch((cause) => {
    throw new Error(`${program} is not on the PATH. See docs/contributing.md.`, { cause });
  });
  async function call(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${program}: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    await vi.waitFor(() => call('GET', '/status'), { timeout: 60_000 });
    const { sessionId } = await call('POST', '/session', {
      capabilities: {},
    });
    const session = `/session/${sessionId}`;
    return {
      open: (url) => call('POST', `${session}/url`, { url }),
      setCookie: (name, value) =>
        call('POST', `${session}/cookie`, { cookie: { name, value, path: '/', sameSite: 'Lax' } }),
      run: (script, ...args) => call('POST', `${session}/execute/sync`, { script, args }),
      close: () => call('DELETE', session).finally(() => driver.kill()),
    };
  } catch (error) {
    driver.kill();
    throw error;
  }
}
