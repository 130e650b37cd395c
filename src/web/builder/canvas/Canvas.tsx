import { useComputedColorScheme } from '@mantine/core';
import { Application } from '@pixi/react';
import { IconAlertTriangle } from '@tabler/icons-react';
import { isWebGLSupported } from 'pixi.js';
import { useRef, useState, type ReactNode } from 'react';
import { ELEMENTS } from '../../../model/replica/elements.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import type { EditorState } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';
import { CurrentLabels } from '../plasma/CircuitCurrents.tsx';
import classes from './canvas.module.css';
import { PALETTES } from './palette.ts';
import { Rulers } from './Rulers.tsx';
import { Scene, type SceneProps } from './Scene.tsx';
import { PIXI_OPTIONS } from './setUpPixi.ts';
import { useGestures } from './useGestures.ts';

const BUILDING_HINTS = {
  polygon: 'Click each corner, then the first one again.',
  parallelogram: 'Click three corners in turn.',
  vector: 'Click where it sits, then where it points.',
  point: 'Click where it lies.',
};

function hintOf({ tool, replica, background }: EditorState): string | undefined {
  if (tool.name === 'building')
    return `${BUILDING_HINTS[ELEMENTS[tool.element].kind]} Escape cancels.`;
  return replica.shapes.length === 0 && !background
    ? 'Pick an element above to draw it, or open a twin to start from.'
    : undefined;
}

export function Canvas(scene: Omit<SceneProps, 'palette'>): ReactNode {
  const surface = useRef<HTMLDivElement>(null);
  const palette = PALETTES[useComputedColorScheme()];
  const showsCoordinates = useEditorState((state) => state.options.coordinates);
  const hint = useEditorState(hintOf);
  const [isStarted, setStarted] = useState(false);
  useGestures(surface, useEditor());

  return (
    <div
      ref={surface}
      className={classes.surface}
      role="application"
      aria-label="Drawing"
      tabIndex={0}
    >
      {isWebGLSupported() ? (
        <Application
          {...PIXI_OPTIONS}
          resolution={devicePixelRatio}
          background={palette.background}

          onInit={() => setStarted(true)}
        >
          {isStarted && <Scene palette={palette} {...scene} />}
        </Application>
      ) : (
        <EmptyState icon={IconAlertTriangle} color="red" title="WebGL is not available">
          The drawing needs WebGL. Turn on graphics acceleration in the browser’s settings, then
          reload the page.
        </EmptyState>
      )}
      <CurrentLabels />
      {showsCoordinates && <Rulers />}
      {hint && <p className={classes.hint}>{hint}</p>}
    </div>
  );
}
