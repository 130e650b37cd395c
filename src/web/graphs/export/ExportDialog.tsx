import { Alert, Button, Group, Select, Stack } from '@mantine/core';
import { useMediaQuery, useTimeout } from '@mantine/hooks';
import { IconCheck, IconCopy, IconDownload } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, useMemo, useState, type ReactNode } from 'react';
import type { ImageSettings } from '../../../model/graphs/settings.ts';
import { sizeProblem, type ImageRequest, type ImageTexts } from '../../../plot/export/image.ts';
import { plotWorker } from '../../plots/worker.ts';
import { Dialog } from '../../components/Dialog.tsx';
import { allFieldsValid } from '../../components/fields/validity.ts';
import type { GraphDialogProps } from '../dialogs.ts';
import { useCardSpec } from '../view/useCardSpec.ts';
import classes from './export.module.css';
import { ImageTabs } from './ImageTabs.tsx';
import { PresetPicker } from './PresetPicker.tsx';
import { PreviewBox } from './PreviewBox.tsx';
import { saveBlob } from '../../components/saveBlob.ts';
import { useImagePresets } from './useImagePresets.ts';
import { previewScale, usePreview } from './usePreview.ts';

const FORMATS: ImageSettings['format'][] = ['png', 'jpeg', 'webp', 'svg'];
const COPIED_MS = 1000;

const previewOf = ({ image, ...request }: ImageRequest): Promise<Blob> =>
  plotWorker().image({ ...request, image: { ...image, scale: previewScale(image) } });

export default function ExportDialog({ graph, files, onClose }: GraphDialogProps): ReactNode {
  const readSpec = useCardSpec(graph, files);
  const presets = useImagePresets();
  const image = presets.selected.state;
  const [texts, setTexts] = useState<ImageTexts>({});
  const [exportedTexts, setExportedTexts] = useState<ImageTexts>();
  const request = useMemo(
    (): ImageRequest => ({ spec: readSpec(), image, texts }),
    [readSpec, image, texts],
  );
  const preview = usePreview(request, previewOf);
  const defaults = useQuery({
    queryKey: ['image defaults', useId()],
    queryFn: () => plotWorker().imageDefaults(request.spec),
    retry: false,
    gcTime: 0,
  });

  const download = useMutation({
    mutationFn: async (asked: ImageRequest) =>
      saveBlob(await plotWorker().image(asked), `${graph.name}.${asked.image.format}`),
    onSuccess: (_, asked) => setExportedTexts(asked.texts),
  });
  // Clipboards take PNG alone, and exist only on HTTPS and localhost.
  const png: ImageSettings = { ...image, format: 'png' };
  const copy = useMutation({
    mutationFn: async (asked: ImageRequest) => {
      if (!isSecureContext)
        throw new Error(
          'The browser lets a page copy images only over HTTPS. Download it instead.',
        );
      await navigator.clipboard.write([
        new ClipboardItem({ 'image/png': plotWorker().image(asked) }),
      ]);
    },
    onSuccess: (_, asked) => {
      setExportedTexts(asked.texts);
      copied.start();
    },
  });
  const copied = useTimeout((): void => copy.reset(), COPIED_MS);
  const problem = sizeProblem(image) ?? preview.error;
  // A preset is saved as it is edited, but the texts last only as long as the dialog.
  const { series = {}, ...labels } = texts;
  const hasTexts = [...Object.values(labels), ...Object.values(series)].some(Boolean);

  return (
    <Dialog
      edited={hasTexts && texts !== exportedTexts}
      onClose={onClose}
      title="Download customized graph"
      size={1180}
      fullScreen={useMediaQuery('(max-width: 48rem)')}
    >
      <div className={classes.dialog}>
        <Stack>
          <PresetPicker presets={presets} />
          <ImageTabs
            image={image}
            change={presets.change}
            texts={texts}
            onTexts={setTexts}
            defaults={defaults.data}
          />
        </Stack>
        <Stack miw={0}>
          <PreviewBox preview={preview} of={graph.name} />
          {problem && <Alert color="red">{problem}</Alert>}
          <Group justify="flex-end" align="flex-end" gap="sm">
            <Select
              label="Format"
              w={110}
              mr="auto"
              allowDeselect={false}
              data={FORMATS}
              value={image.format}
              onChange={(format) =>
                presets.change((state) => void (state.format = format as ImageSettings['format']))
              }
            />
            <Button
              variant="default"
              leftSection={copy.isSuccess ? <IconCheck size={16} /> : <IconCopy size={16} />}
              loading={copy.isPending}
              disabled={!!(sizeProblem(png) ?? problem)}
              onClick={() => allFieldsValid() && copy.mutate({ ...request, image: png })}
            >
              {copy.isSuccess ? 'Copied' : 'Copy image'}
            </Button>
            <Button
              leftSection={<IconDownload size={16} />}
              loading={download.isPending}
              disabled={!!problem}
              onClick={() => allFieldsValid() && download.mutate(request)}
            >
              Download
            </Button>
          </Group>
        </Stack>
      </div>
    </Dialog>
  );
}
