import type { Page } from '@playwright/test';

/** Pictures reach the page as patches in software, and as bitmaps from a graphics card. */
const RENDERERS = { patches: 'SwiftShader', bitmaps: 'A card' };
const UNMASKED_RENDERER_WEBGL = 0x9246;

export type DrawingPath = keyof typeof RENDERERS;

/** Tells the page's plot worker that it has the kind of renderer which takes this path. */
export async function forceDrawingPath(page: Page, path: DrawingPath): Promise<void> {
  const disguise = `{ const { prototype: gl } = WebGLRenderingContext, get = gl.getParameter;
    gl.getParameter = function (name) {
      return name === ${UNMASKED_RENDERER_WEBGL} ? '${RENDERERS[path]}' : get.call(this, name);
    }; }`;
  await page.route('**/workers/plot-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: disguise + (await response.text()) });
  });
}
