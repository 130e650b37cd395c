import { Matrix, RenderTexture, type Application, type WebGLRenderer } from 'pixi.js';
import { isSoftware } from '../../../plot/gl/renderer.ts';

export interface Look {
  width: number;
  height: number;
  background: string;
  /** Whether drawing the scene in software would take longer than a frame. */
  isHeavy: boolean;
}

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await nextTask();
  gl.deleteSync(fence);
}

/** Copies the texture that was drawn last to the canvas. */
function showTexture(gl: WebGL2RenderingContext): void {
  const drawn: WebGLFramebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
  const { width, height } = gl.canvas;
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawn);
}

/**
 * Draws one frame after each change, and none while nothing changes. If several changes come during
 * a frame, the last is drawn next. The canvas is `aria-busy` until then.
 */
export function framePainter(app: Application): (look: Look) => void {
  const { canvas, stage } = app;
  const renderer = app.renderer as WebGLRenderer;
  const canDraft = renderer.context.webGLVersion === 2 && isSoftware(renderer.gl);
  const draft = RenderTexture.create({
    width: 1,
    height: 1,
    resolution: renderer.resolution,
    dynamic: true,
  });
  let wanted: Look | undefined;
  let shown: Promise<unknown> = Promise.resolve();

  function fitCanvas({ width, height }: Look): void {
    if (app.screen.width !== width || app.screen.height !== height) renderer.resize(width, height);
  }

  function paintAtOnce(look: Look): void {
    fitCanvas(look);
    renderer.render({ container: stage, clearColor: look.background });
  }

  /**
   * Draws to a texture first. Software WebGL blocks the page while it draws to a canvas, but not
   * while it draws to a texture.
   */
  async function paintThroughDraft(look: Look): Promise<void> {
    renderer.render({
      container: stage,
      target: draft.resize(look.width, look.height),
      // The canvas's rows run upwards, and a copy that turns them is slow.
      transform: new Matrix(1, 0, 0, -1, 0, look.height),
      clearColor: look.background,
    });
    await finished(renderer.gl);
    if (!app.renderer) return;
    fitCanvas(look);
    showTexture(renderer.gl);
    shown = nextFrame();
  }

  async function paintWanted(): Promise<void> {
    const isDrafted = canDraft && wanted!.isHeavy;
    // The page would also wait for a draft that was begun before the last frame is on the screen.
    await (isDrafted ? shown.then(nextTask) : nextFrame());
    const look = wanted!;
    wanted = undefined;
    if (app.renderer) await (isDrafted ? paintThroughDraft(look) : paintAtOnce(look));
  }

  async function catchUp(): Promise<void> {
    canvas.ariaBusy = 'true';
    try {
      while (wanted) await paintWanted();
    } finally {
      canvas.ariaBusy = 'false';
    }
  }

  return (look) => {
    wanted = look;
    if (canvas.ariaBusy !== 'true') void catchUp();
  };
}
