import { Button, Group, Slider, Tooltip } from '@mantine/core';
import { IconFocusCentered, IconHome, IconMinus, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../components/IconButton.tsx';
import { HOME_PAN, ZOOM, zoomed } from '../editor/view.ts';
import { useEditor, useEditorState } from '../editorContext.ts';
import { COMMANDS } from '../shortcuts.ts';

export function ZoomControls(): ReactNode {
  const editor = useEditor();
  const zoom = useEditorState((state) => state.view.zoom);
  const zoomTo = (wanted: number): void =>
    editor.setState(({ view }) => ({ view: zoomed(view, wanted) }));
  return (
    <Group gap={2} wrap="nowrap">
      <IconButton label="Zoom out" icon={IconMinus} onClick={() => zoomTo(zoom - ZOOM.step)} />
      <Slider
        w={96}
        size="sm"
        thumbLabel="Zoom"
        label={null}
        min={ZOOM.min}
        max={ZOOM.max}
        step={ZOOM.step}
        value={zoom}
        onChange={zoomTo}
      />
      <IconButton label="Zoom in" icon={IconPlus} onClick={() => zoomTo(zoom + ZOOM.step)} />
      <Tooltip label="Reset zoom" openDelay={400}>
        <Button
          variant="subtle"
          color="gray"
          size="compact-xs"
          w={52}
          aria-label="Reset zoom"
          onClick={() => zoomTo(ZOOM.initial)}
        >
          {Math.round(100 * zoom)}%
        </Button>
      </Tooltip>
      <IconButton
        label="Reset pan"
        icon={IconHome}
        onClick={() => editor.setState(({ view }) => ({ view: { ...view, ...HOME_PAN } }))}
      />
      <IconButton
        label={COMMANDS.fit.label}
        icon={IconFocusCentered}
        onClick={() => COMMANDS.fit.run(editor)}
      />
    </Group>
  );
}
