import { Alert, Button, Group, Select, Stack, Text } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { range } from 'd3-array';
import { useMemo, useState, type ReactNode } from 'react';
import {
  FIGURE_FORMATS,
  figureProblem,
  type FigureRequest,
} from '../../../plot/export/letteredRequest.ts';
import type { Size } from '../../../plot/figure/figure.ts';
import { MAX_COLUMNS } from '../../../plot/wall/grid.ts';
import { Dialog } from '../../components/Dialog.tsx';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { saveBlob } from '../../components/saveBlob.ts';
import { plotWorker } from '../../plots/worker.ts';
import classes from './export.module.css';
import { OptionField } from './fields.tsx';
import { PanelChoice } from './PanelChoice.tsx';
import { PreviewBox } from './PreviewBox.tsx';
import type { FigurePanel } from './subject.ts';
import { useImagePresets } from './useImagePresets.ts';
import { previewScale, usePreview } from './usePreview.ts';

const SIDE = { min: 100, max: 10_000, whole: true, step: 10, unit: 'px' };
/** Until a size is typed, the figure gives each panel this much room [px]. */
const USUAL_PANEL = { width: 420, height: 340 };
const MM_PER_PIXEL = 25.4 / 96;
const OPENING_COUNT = 4;

const previewOf = (request: FigureRequest): Promise<Blob> =>
  plotWorker().figure({ ...request, format: 'png', scale: previewScale(request) });

interface FigureDialogProps {
  panels: FigurePanel[];
  /** A wall opens whole, in its own columns. Without them, the first few panels are chosen. */
  wallColumns?: number;
  onClose: () => void;
}

export default function FigureDialog({
  panels,
  wallColumns,
  onClose,
}: FigureDialogProps): ReactNode {
  const presets = useImagePresets();
  const image = presets.selected.state;
  const [chosen, setChosen] = useState(() =>
    range(wallColumns ? panels.length : Math.min(panels.length, OPENING_COUNT)),
  );
  const [mostColumns, setMostColumns] = useState(wallColumns ?? 2);
  const [typed, setTyped] = useState<Partial<Size>>({});
  const [format, setFormat] = useState<FigureRequest['format']>('pdf');
  const [scale, setScale] = useState(2);

  const count = Math.max(1, chosen.length);
  const columns = Math.min(mostColumns, count);
  const {
    width = columns * USUAL_PANEL.width,
    height = Math.min(Math.ceil(count / columns) * USUAL_PANEL.height, SIDE.max),
  } = typed;
  const layout = useMemo((): FigureRequest => {
    const specs = chosen.map((index) => panels[index].spec);
    return { specs, columns, width, height, image, format: 'svg', scale: 1 };
  }, [panels, chosen, columns, width, height, image]);
  const request = { ...layout, format, scale };
  const preview = usePreview(figureProblem(layout) ? undefined : layout, previewOf);
  const problem = figureProblem(request) ?? preview.error;
  const download = useMutation({
    mutationFn: async (asked: FigureRequest) =>
      saveBlob(await plotWorker().figure(asked), `Figure.${asked.format}`),
  });
  const inUnits = (factor: number): string =>
    `${Math.round(width * factor)} × ${Math.round(height * factor)}`;

  return (
    <Dialog
      onClose={onClose}
      title="Download figure"
      size={1180}
      fullScreen={useMediaQuery('(max-width: 48rem)')}
    >
      <div className={classes.dialog}>
        <Stack miw={0}>
          <PanelChoice
            names={panels.map(({ name }) => name)}
            chosen={chosen}
            onChange={setChosen}
          />
          <Group grow align="flex-start">
            <NumberField
              label="Columns"
              min={1}
              max={MAX_COLUMNS}
              step={1}
              whole
              value={mostColumns}
              onChange={setMostColumns}
            />
            <Select
              label="Image preset"
              allowDeselect={false}
              data={presets.all.map(({ id, title }) => ({ value: id, label: title }))}
              value={presets.selected.id}
              onChange={(id) => presets.select(id!)}
            />
          </Group>
          <Group grow align="flex-start">
            <NumberField
              label="Width"
              {...SIDE}
              value={width}
              onChange={(side) => setTyped({ ...typed, width: side })}
            />
            <NumberField
              label="Height"
              {...SIDE}
              value={height}
              onChange={(side) => setTyped({ ...typed, height: side })}
            />
            {format === 'png' && (
              <NumberField
                label="Scale"
                min={0.1}
                max={4}
                step={0.1}
                value={scale}
                onChange={setScale}
              />
            )}
          </Group>
          <Text size="xs" c="dimmed">
            The figure will be{' '}
            {format === 'png' ? `${inUnits(scale)} px` : `${inUnits(MM_PER_PIXEL)} mm`}. To change a
            preset, open “Download custom image” on any card.
          </Text>
        </Stack>
        <Stack miw={0}>
          <PreviewBox preview={preview} of="the figure" />
          {problem && <Alert color="red">{problem}</Alert>}
          <div className={classes.actions}>
            <Group w={110}>
              <OptionField
                label="Format"
                options={[...FIGURE_FORMATS]}
                value={format}
                onChange={setFormat}
              />
            </Group>
            <Button
              leftSection={<IconDownload size={16} />}
              loading={download.isPending}
              disabled={!!problem}
              onClick={() => allFieldsValid() && download.mutate(request)}
            >
              Download
            </Button>
          </div>
        </Stack>
      </div>
    </Dialog>
  );
}
