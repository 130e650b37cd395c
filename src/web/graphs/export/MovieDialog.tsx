import { Alert, Button, Fieldset, Progress, Select, Stack, Text } from '@mantine/core';
import { useMediaQuery, useWindowEvent } from '@mantine/hooks';
import { IconDownload } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import { ends } from '../../../plot/axis/range.ts';
import {
  movieTimes,
  type MoviePicture,
  type MovieProgress,
} from '../../../plot/export/movie/request.ts';
import { Dialog } from '../../components/Dialog.tsx';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { plotWorker } from '../../plots/worker.ts';
import { timesInLoop } from '../playback/stepper.ts';
import { useView } from '../view/store.ts';
import classes from './export.module.css';
import { MovieFields, usualSpeed, type MovieSettings } from './MovieFields.tsx';
import { PreviewBox } from './PreviewBox.tsx';
import type { MovieSubject } from './subject.ts';
import { useMovieExport } from './useMovieExport.ts';
import { useMovieFormats } from './useMovieFormats.ts';
import { usePreview } from './usePreview.ts';

/** A movie opens with every frame on show, unless it has more than this many. */
const MANY_FRAMES = 1800;
const FEW_FRAMES = 100;
/** Finding the ranges takes about this share of the time. */
const MEASURING_SHARE = 0.25;

const previewOf = (picture: MoviePicture): Promise<Blob> => plotWorker().moviePreview(picture);

function openingSettings({ timeline, specs }: MovieSubject): MovieSettings {
  const times = timesInLoop(timeline.times, useView.getState().loop);
  const range = ends(times);
  return {
    range,
    speed: times.length > MANY_FRAMES ? usualSpeed(range) : undefined,
    frameRate: times.length < FEW_FRAMES ? 10 : 30,
    ...(specs.length > 1 ? { width: 1920, height: 1080 } : { width: 1280, height: 720 }),
  };
}

function MovieProgressBar({
  progress,
  count,
}: {
  progress: MovieProgress;
  count: number;
}): ReactNode {
  const { stage, done } = progress;
  const [start, share] =
    stage === 'measuring' ? [0, MEASURING_SHARE] : [MEASURING_SHARE, 1 - MEASURING_SHARE];
  return (
    <div>
      <Text size="sm" mb={4}>
        {stage === 'measuring' ? 'Finding the ranges in' : 'Drawing'} frame{' '}
        {(done + 1).toLocaleString('en')} of {count.toLocaleString('en')}
      </Text>
      <Progress aria-label="Progress of the movie" value={100 * (start + (share * done) / count)} />
    </div>
  );
}

interface MovieDialogProps {
  subject: MovieSubject;
  onClose: () => void;
}

export default function MovieDialog({ subject, onClose }: MovieDialogProps): ReactNode {
  const { name, specs, columns, timeline } = subject;
  const { unit } = timeline;
  const [settings, setSettings] = useState(() => openingSettings(subject));
  const [formatLabel, setFormatLabel] = useState<string | null>(null);
  const { width, height, frameRate } = settings;
  const times = useMemo(() => movieTimes(timeline.times, settings), [timeline, settings]);
  const picture = useMemo(
    () => (typeof times === 'string' ? undefined : { specs, columns, unit, times, width, height }),
    [specs, columns, unit, times, width, height],
  );
  const preview = usePreview(picture, previewOf);
  const encoders = useMovieFormats(settings);
  const format =
    encoders.formats.find(({ label }) => label === formatLabel) ?? encoders.formats.at(0);
  const { progress, error, start, cancel } = useMovieExport(name);
  useWindowEvent('beforeunload', (event) => progress && event.preventDefault());
  const problem =
    encoders.problem ?? (typeof times === 'string' ? times : (error ?? preview.error));

  return (
    <Dialog
      onClose={onClose}
      closeOnClickOutside={!progress}
      title="Download movie"
      size={1180}
      fullScreen={useMediaQuery('(max-width: 48rem)')}
    >
      <div className={classes.dialog}>
        <Fieldset variant="unstyled" m={0} miw={0} disabled={!!progress}>
          <Stack>
            <MovieFields
              settings={settings}
              unit={unit}
              onChange={(change) => setSettings((before) => ({ ...before, ...change }))}
            />
            {picture && (
              <Text size="xs" c="dimmed">
                The movie will have {times.length.toLocaleString('en')} frames and last{' '}
                {Number((times.length / frameRate).toPrecision(3))} s. Its axes and colors will
                cover all of them.
              </Text>
            )}
          </Stack>
        </Fieldset>
        <Stack miw={0}>
          <PreviewBox preview={preview} of="the movie" />
          {problem && <Alert color="red">{problem}</Alert>}
          <div className={classes.actions}>
            <div className={classes.status}>
              {progress ? (
                <MovieProgressBar progress={progress} count={times.length} />
              ) : (
                <Select
                  label="Format"
                  w={160}
                  allowDeselect={false}
                  disabled={!format}
                  data={encoders.formats.map(({ label }) => label)}
                  value={format?.label ?? null}
                  onChange={setFormatLabel}
                />
              )}
            </div>
            <Button
              variant={progress ? 'default' : 'filled'}
              leftSection={!progress && <IconDownload size={16} />}
              disabled={!picture || !format}
              onClick={
                progress
                  ? cancel
                  : () => allFieldsValid() && start({ ...picture!, format: format!, frameRate })
              }
            >
              {progress ? 'Cancel' : 'Download'}
            </Button>
          </div>
        </Stack>
      </div>
    </Dialog>
  );
}
