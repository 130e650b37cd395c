import { Alert, Button, Loader, Select, Stack, Switch } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { IconPlayerPauseFilled, IconPlayerPlayFilled, IconZoomReset } from '@tabler/icons-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { LayerId } from '../../../plot/layered/picture.ts';
import { nearestIndex } from '../../../plot/search.ts';
import cardClasses from '../card/card.module.css';
import { TextField } from '../../components/fields/TextField.tsx';
import { IconButton } from '../../components/IconButton.tsx';
import { PointSlider } from '../card/PointSlider.tsx';
import { Dialog } from '../../components/Dialog.tsx';
import type { GraphDialogProps } from '../dialogs.ts';
import { everyFrame } from '../playback/stepper.ts';
import { setTime as setCardTime } from '../view/store.ts';
import { useCardSpec } from '../view/useCardSpec.ts';
import { CrossSection } from './CrossSection.tsx';
import classes from './layered.module.css';
import { LAYER_IDS, LayerPanel } from './LayerPanel.tsx';
import { parseLevels } from './levels.ts';
import { Torus } from './Torus.tsx';
import { useLayeredPicture } from './useLayeredPicture.ts';
import { useLayeredRequest } from './useLayeredRequest.ts';
import type { ViewProps } from './viewProps.ts';

function Viewport({ solid, ...props }: Omit<ViewProps, 'size'> & { solid: boolean }): ReactNode {
  const { ref, width, height } = useElementSize();
  const View = solid ? Torus : CrossSection;
  return (
    <div
      ref={ref}
      className={classes.viewport}
      role="group"
      aria-label={solid ? 'Cut-away torus' : 'Cross-section'}
    >
      {width > 100 && height > 100 && (
        <View {...props} size={{ width: Math.floor(width), height: Math.floor(height) }} />
      )}
    </div>
  );
}

export default function LayeredDialog({ graph, files, onClose }: GraphDialogProps): ReactNode {
  const readSpec = useCardSpec(graph, files);
  const { files: plotted, scheme, settings, time: cardTime } = readSpec();
  const [time, setTime] = useState(cardTime);
  const [playing, setPlaying] = useState(false);
  const [levelsText, setLevelsText] = useState('');
  const [solid, setSolid] = useState(false);
  const [fileId, setFileId] = useState<string>();
  const [hidden, setHidden] = useState<LayerId[]>([]);
  const [resets, setResets] = useState(0);
  const [drawingError, setDrawingError] = useState<Error>();
  const [step] = useState(everyFrame);
  const request = useLayeredRequest(readSpec, files, { time, playing, levelsText, solid, fileId });
  const { picture, of, error } = useLayeredPicture(request);
  const timeline = picture?.timeline;
  const times = timeline?.times;
  const isCrossSection = picture?.isCrossSection ?? true;
  const current = of === request;

  useEffect(() => {
    if (!playing || !current || !times) return undefined;
    let frame = requestAnimationFrame(function tick(now) {
      const next = step(times, time ?? times[0], now);
      if (next === undefined) frame = requestAnimationFrame(tick);
      else setTime(next);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, current, times, time, step]);

  function close(): void {
    if (time !== undefined) setCardTime(graph.id, time, settings);
    onClose();
  }

  const shownSolid = isCrossSection && (of?.solid ?? false);
  const present = LAYER_IDS.filter((id) =>
    (shownSolid ? picture?.solids : picture?.features)?.some(({ layer }) => layer === id),
  );
  const problems = [
    error,
    drawingError?.message,
    ...new Set(picture?.failures.map(({ fileName, message }) => `${fileName}: ${message}`)),
  ].filter(Boolean);
  return (
    <Dialog onClose={close} fullScreen title={`${graph.name} - Layered View`}>
      <div className={classes.dialog}>
        <div className={classes.main} aria-busy={!current}>
          {picture ? (
            <Viewport
              key={resets}
              picture={picture}
              solid={shownSolid}
              visible={LAYER_IDS.filter((id) => !hidden.includes(id))}
              scheme={scheme}
              onError={setDrawingError}
            />
          ) : (
            !error && <Loader m="auto" role="status" aria-label="Loading layers" />
          )}
          {timeline && times && times.length > 1 && (
            <div className={cardClasses.controls}>
              <IconButton
                label={playing ? 'Pause' : 'Play'}
                icon={playing ? IconPlayerPauseFilled : IconPlayerPlayFilled}
                onClick={() => setPlaying(!playing)}
              />
              <PointSlider
                label="Time"
                points={times}
                unit={timeline.unit}
                follow={(show) => show(nearestIndex(times, time ?? timeline.opening))}
                onPick={(index) => setTime(times[index])}
              />
            </div>
          )}
        </div>
        <Stack className={classes.side} gap="lg">
          {isCrossSection && (
            <Switch
              label="3D"
              description="Revolve into a cut-away torus"
              checked={solid}
              onChange={(event) => setSolid(event.currentTarget.checked)}
            />
          )}
          {plotted.length > 1 && (
            <Select
              label="File"
              allowDeselect={false}
              data={[
                { value: '', label: 'All files' },
                ...plotted.map((file) => ({ value: file.fileId, label: file.fileName })),
              ]}
              value={fileId ?? ''}
              onChange={(value) => setFileId(value || undefined)}
            />
          )}
          <LayerPanel
            picture={picture}
            present={present}
            hidden={hidden}
            onHidden={setHidden}
            scheme={scheme}
          />
          {graph.key === 'MEP' && (
            <TextField
              label="Levels in normalised flux"
              description="0 on the axis, 1 at the boundary"
              placeholder="0.2, 0.5, 0.9, 1.05"
              value={levelsText}
              validate={(text) => parseLevels(text).error}
              onChange={setLevelsText}
            />
          )}
          <Button
            variant="default"
            leftSection={<IconZoomReset size={16} />}
            onClick={() => setResets(resets + 1)}
          >
            Reset view
          </Button>
          {picture?.remarks.map((remark) => (
            <Alert key={remark} color="yellow">
              {remark}
            </Alert>
          ))}
          {problems.map((problem) => (
            <Alert key={problem} color="red">
              {problem}
            </Alert>
          ))}
        </Stack>
      </div>
    </Dialog>
  );
}
