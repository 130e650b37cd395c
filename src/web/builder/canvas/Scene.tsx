import { useApplication } from '@pixi/react';
import type { Graphics } from 'pixi.js';
import { useCallback, useLayoutEffect, useMemo, type ReactNode } from 'react';
import { selectedShapes } from '../editor/state.ts';
import { useEditorState } from '../editorContext.ts';
import { solvedOf } from '../plasma/useSolving.ts';
import { BackgroundSprite, useImageTexture } from './BackgroundSprite.tsx';
import { framePainter, type Look } from './framePainter.ts';
import { paintEquilibrium, paintGrid, paintHandles, paintPlasma, paintTool } from './guides.ts';
import type { Palette } from './palette.ts';
import { ShapeLayer } from './ShapeLayer.tsx';

const MANY_SHAPES = 500;

export interface SceneProps {
  palette: Palette;
  faulty: ReadonlySet<string>;
}

/** Draws the canvas after each render, and when a lost WebGL context comes back. */
function useRedraw(look: Look): void {
  const { app } = useApplication();
  const paint = useMemo(() => framePainter(app), [app]);
  useLayoutEffect(() => {
    const { canvas } = app;
    const redraw = (): void => paint(look);
    redraw();
    canvas.addEventListener('webglcontextrestored', redraw);
    return () => canvas.removeEventListener('webglcontextrestored', redraw);
  });
}

export function Scene({ palette, faulty }: SceneProps): ReactNode {
  const replica = useEditorState((state) => state.replica);
  const selection = useEditorState((state) => state.selection);
  const tool = useEditorState((state) => state.tool);
  const view = useEditorState((state) => state.view);
  const showsGrid = useEditorState((state) => state.options.grid);
  const background = useEditorState((state) => state.background);
  const cursor = useEditorState((state) =>
    state.tool.name === 'building' ? state.cursor : undefined,
  );
  const solved = useEditorState(solvedOf);
  const texture = useImageTexture(background?.file);
  const { zoom } = view;
  useRedraw({
    width: view.width,
    height: view.height,
    background: palette.background,
    isHeavy: replica.shapes.length > MANY_SHAPES,
  });

  // During a drag the rest of the drawing stays as it was, and a selection that only moves is not repainted.
  const selected = useMemo(() => selectedShapes({ replica, selection }), [replica, selection]);
  const drag = tool.name === 'dragging' ? tool : undefined;
  const slide = drag && !drag.handle ? drag : undefined;
  const { plasmaShape } = replica;
  const isOutlineAlone = !solved;

  const grid = useCallback(
    (graphics: Graphics) => paintGrid(graphics.clear(), view, showsGrid, palette),
    [view, showsGrid, palette],
  );
  const plasma = useCallback(
    (graphics: Graphics) =>
      paintPlasma(graphics.clear(), plasmaShape, zoom, isOutlineAlone, palette),
    [plasmaShape, zoom, isOutlineAlone, palette],
  );
  const equilibrium = useCallback(
    (graphics: Graphics) => {
      graphics.clear();
      if (solved) paintEquilibrium(graphics, solved, zoom, palette);
    },
    [solved, zoom, palette],
  );
  const guides = useCallback(
    (graphics: Graphics) => {
      graphics.clear();
      if (!slide) paintHandles(graphics, selected, zoom, palette);
      paintTool(graphics, tool, cursor, zoom, palette);
    },
    [selected, slide, tool, cursor, zoom, palette],
  );
  const origin = { x: view.panX, y: view.height - view.panY };
  const shared = { faulty, zoom, palette };

  return (
    <>
      <pixiGraphics draw={grid} />
      <pixiContainer {...origin} isRenderGroup>
        <pixiContainer>
          {background && texture && <BackgroundSprite {...{ background, texture, zoom }} />}
        </pixiContainer>
        <pixiGraphics draw={plasma} visible={plasmaShape.show} />
        <pixiContainer>
          <ShapeLayer shapes={(drag?.before ?? replica).shapes} hidden={selection} {...shared} />
        </pixiContainer>
        <pixiContainer x={(slide?.offset.x ?? 0) * zoom} y={-(slide?.offset.y ?? 0) * zoom}>
          <ShapeLayer shapes={slide?.shapes ?? selected} isSelection {...shared} />
        </pixiContainer>
        <pixiGraphics draw={equilibrium} />
        <pixiGraphics draw={guides} />
      </pixiContainer>
    </>
  );
}
