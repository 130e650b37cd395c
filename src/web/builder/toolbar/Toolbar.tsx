import { Button, ColorSwatch, Group, useComputedColorScheme } from '@mantine/core';
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconGrid4x4,
  IconLayoutSidebarRight,
  IconMagnet,
  IconOval,
  IconPhoto,
  IconRuler2,
  type Icon,
} from '@tabler/icons-react';
import { memo, type ReactNode } from 'react';
import { ELEMENT_NAMES, ELEMENTS, type ElementName } from '../../../model/replica/elements.ts';
import { IconButton } from '../../components/IconButton.tsx';
import classes from '../builder.module.css';
import { PALETTES } from '../canvas/palette.ts';
import { canBuild, toggleBuilding } from '../editor/building.ts';
import type { Options } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';
import { COMMANDS } from '../shortcuts.ts';
import { BackgroundFields } from './BackgroundFields.tsx';
import { Help } from './Help.tsx';
import { PlasmaShapeFields } from './PlasmaShapeFields.tsx';
import { ToolPopover } from './ToolPopover.tsx';
import { ZoomControls } from './ZoomControls.tsx';

const TOGGLES: [keyof Options, string, Icon][] = [
  ['grid', 'Grid', IconGrid4x4],
  ['coordinates', 'Coordinates', IconRuler2],
  ['snap', 'Snap to corners and grid', IconMagnet],
  ['inspector', 'Shape inspector', IconLayoutSidebarRight],
];

function ElementButton({ element }: { element: ElementName }): ReactNode {
  const editor = useEditor();
  const colour = PALETTES[useComputedColorScheme()][element];
  const isOn = useEditorState(({ tool }) => tool.name === 'building' && tool.element === element);
  const isAllowed = useEditorState((state) => canBuild(state, element));
  return (
    <Button
      size="compact-sm"
      fz="xs"
      variant={isOn ? 'light' : 'subtle'}
      color={isOn ? undefined : 'gray'}
      aria-pressed={isOn}
      disabled={!isAllowed}
      bg={isAllowed ? undefined : 'transparent'}
      title={isAllowed ? undefined : 'A replica has one limiter'}
      leftSection={<ColorSwatch component="span" color={colour} size={9} withShadow={false} />}
      onClick={() => toggleBuilding(editor, element)}
    >
      {ELEMENTS[element].label}
    </Button>
  );
}

function HistoryButtons(): ReactNode {
  const editor = useEditor();
  const canUndo = useEditorState(({ history }) => history.past.length > 0);
  const canRedo = useEditorState(({ history }) => history.future.length > 0);
  return (
    <>
      <IconButton
        label={COMMANDS.undo.label}
        icon={IconArrowBackUp}
        disabled={!canUndo}
        onClick={() => COMMANDS.undo.run(editor)}
      />
      <IconButton
        label={COMMANDS.redo.label}
        icon={IconArrowForwardUp}
        disabled={!canRedo}
        onClick={() => COMMANDS.redo.run(editor)}
      />
    </>
  );
}

export const Toolbar = memo(function Toolbar(): ReactNode {
  const editor = useEditor();
  const options = useEditorState((state) => state.options);
  const showsPlasma = useEditorState((state) => state.replica.plasmaShape.show);
  const hasBackground = useEditorState((state) => state.background !== undefined);
  return (
    <div className={classes.toolbar}>
      <Group gap={2} role="group" aria-label="Elements">
        {ELEMENT_NAMES.map((element) => (
          <ElementButton key={element} element={element} />
        ))}
      </Group>
      <Group gap="sm">
        <Group gap={2} wrap="nowrap">
          <HistoryButtons />
          {TOGGLES.map(([option, label, icon]) => (
            <IconButton
              key={option}
              label={label}
              icon={icon}
              pressed={options[option]}
              onClick={() =>
                editor.setState({ options: { ...options, [option]: !options[option] } })
              }
            />
          ))}
          <ToolPopover label="Plasma shape" icon={IconOval} active={showsPlasma} width={350}>
            <PlasmaShapeFields />
          </ToolPopover>
          <ToolPopover label="Background image" icon={IconPhoto} active={hasBackground} width={350}>
            <BackgroundFields />
          </ToolPopover>
          <Help />
        </Group>
        <ZoomControls />
      </Group>
    </div>
  );
});
