import { Divider, Input, Slider, Stack, Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import type { GraphSettings } from '../../../model/graphs/settings.ts';
import { useGraphSettings } from '../../plots/useGraphSettings.ts';
import { changeSettings } from '../settings.ts';
import { Choice } from './Choice.tsx';

type KeysOf<Value> = {
  [Key in keyof GraphSettings]: GraphSettings[Key] extends Value ? Key : never;
}[keyof GraphSettings];

export function StyleTab({ fileCount }: { fileCount: number }): ReactNode {
  const settings = useGraphSettings();
  const choice = <Key extends KeysOf<string>>(key: Key) => ({
    value: settings[key],
    onChange: (value: GraphSettings[Key]) => changeSettings({ [key]: value }),
  });
  const toggle = (key: KeysOf<boolean>, label: string, description?: string): ReactNode => (
    <Switch
      label={label}
      description={description}
      checked={settings[key]}
      onChange={(event) => changeSettings({ [key]: event.currentTarget.checked })}
    />
  );
  const slider = (key: KeysOf<number>, label: string, min: number, max: number): ReactNode => (
    <Input.Wrapper label={`${label}: ${settings[key]}`} labelElement="div">
      <Slider
        mt={4}
        thumbLabel={label}
        label={null}
        min={min}
        max={max}
        value={settings[key]}
        onChange={(value) => changeSettings({ [key]: value })}
      />
    </Input.Wrapper>
  );
  const several = fileCount > 1;
  return (
    <Stack>
      <Choice
        label="Contour style"
        description={several && 'Several files are always drawn in a single color each.'}
        options={{ filled: 'Filled', contour: 'Contour', 'single-color': 'Single color' }}
        {...choice('contourStyle')}
        {...(several && { value: 'single-color' as const, disabled: true })}
      />
      <Choice
        label="Color scale"
        options={{ jet: 'Jet', viridis: 'Viridis', diverging: 'Diverging' }}
        {...choice('colorScale')}
      />
      <Choice
        label="Range of colors and profile axes"
        options={{ frame: 'This frame', all: 'All frames' }}
        {...choice('valueRange')}
      />
      {slider('contourLevels', 'Contour levels', 2, 60)}
      {toggle('boundaryOnMaps', 'Plasma boundary on maps')}
      {toggle('vesselOnMaps', 'Limiter and vessel on maps')}
      <Divider />
      {toggle('legend', 'Show legend')}
      {settings.legend && (
        <>
          <Choice
            label="Legend label content"
            options={{
              file: 'File name',
              signal: 'Signal name',
              fileAndSignal: 'File and signal name',
            }}
            {...choice('legendLabelContent')}
          />
          <Choice
            label="Legend position"
            options={{ 'top-right': 'Top right', 'bottom-right': 'Bottom right' }}
            {...choice('legendPosition')}
          />
          <Choice
            label="Legend flow"
            options={{ horizontal: 'Horizontal', vertical: 'Vertical' }}
            {...choice('legendFlow')}
          />
        </>
      )}
      <Divider />
      {toggle('axesLabels', 'Show axis labels')}
      {toggle('plotGrid', 'Show plot grid')}
      {toggle(
        'lineMarkers',
        'Show point markers',
        'Only for reasonably sized datasets: under 100 points in view.',
      )}
      {slider('lineMarkersSize', 'Marker size', 1, 50)}
      {slider('lineWidth', 'Series line width', 1, 10)}
    </Stack>
  );
}
