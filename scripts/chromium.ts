import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';
import { SOFTWARE_RENDERER } from '../src/plot/gl/renderer.ts';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** These are the ways to WebGL, in the order in which they are tried. `WEBGL` names the one to use. */
const WEBGL_FLAGS: Record<string, string[]> = {
  card: ['--enable-gpu'],
  // Without a display, Chromium on Linux reaches a card only through Vulkan.
  vulkan: [
    '--enable-gpu',
    '--use-angle=vulkan',
    '--enable-features=Vulkan',
    '--disable-vulkan-surface',
  ],
  software: ['--use-gl=angle', '--use-angle=swiftshader-webgl', '--enable-unsafe-swiftshader'],
};
const LINUX_CARD_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

function findChromium(): string | undefined {
  const { CHROMIUM_PATH, PATH = '' } = process.env;
  if (CHROMIUM_PATH) {
    if (existsSync(CHROMIUM_PATH)) return CHROMIUM_PATH;
    throw new Error(`CHROMIUM_PATH is ${CHROMIUM_PATH}, where there is no file.`);
  }
  const onPath = PATH.split(delimiter).flatMap((folder) =>
    PROGRAM_NAMES.map((name) => join(folder, name)),
  );
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function run(command: string): void {
  spawnSync(command, { shell: true, stdio: 'inherit' });
}

/** Makes sure that there is a browser to test with, or says how to get one. */
function installChromium(): void {
  if (!findChromium()) run('npx playwright install chromium --no-shell');
  if (!findChromium() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium');
  }
  if (!findChromium()) {
    throw new Error(
      'No Chromium found. Install Chromium or Chrome with your package manager, or set CHROMIUM_PATH to its program.',
    );
  }
}

export function launchOptions(webgl = process.env.WEBGL ?? 'software'): LaunchOptions {
  if (!Object.hasOwn(WEBGL_FLAGS, webgl))
    throw new Error(`WEBGL is "${webgl}". Choose from ${Object.keys(WEBGL_FLAGS).join(', ')}.`);
  return { executablePath: findChromium(), args: [...WEBGL_FLAGS[webgl], '--disable-quic'] };
}

/** Returns undefined if Chromium has no WebGL in this way. */
async function rendererWith(webgl: string): Promise<string | undefined> {
  const browser = await chromium.launch(launchOptions(webgl));
  try {
    const page = await browser.newPage();
    return await page.evaluate(() => {
      const gl = new OffscreenCanvas(1, 1).getContext('webgl');
      return gl?.getParameter(
        gl.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL,
      );
    });
  } finally {
    await browser.close();
  }
}

async function chooseWebgl(): Promise<{ webgl: string; renderer?: string }> {
  const { WEBGL } = process.env;
  const mayHaveCard = process.platform !== 'linux' || LINUX_CARD_DEVICES.some(existsSync);
  for (const webgl of mayHaveCard && !WEBGL ? ['card', 'vulkan'] : []) {
    // A faulty driver can crash the browser.
    const renderer = await rendererWith(webgl).catch(() => undefined);
    if (renderer && !SOFTWARE_RENDERER.test(renderer)) return { webgl, renderer };
  }
  const webgl = WEBGL ?? 'software';
  return { webgl, renderer: await rendererWith(webgl) };
}

/**
 * Finds Chromium, and prints what draws its WebGL: the machine's graphics card if that works, and
 * otherwise SwiftShader. The choice is left in `WEBGL`, where child processes find it too.
 */
export async function provideChromium(): Promise<void> {
  installChromium();
  const { webgl, renderer } = await chooseWebgl();
  if (!renderer) throw new Error(`Chromium has no WebGL with WEBGL=${webgl}.`);
  process.env.WEBGL = webgl;
  console.log(`Renderer: ${renderer}`);
}
