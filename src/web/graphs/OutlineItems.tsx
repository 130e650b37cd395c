import type { ReactNode } from 'react';
import { useGraphSettings } from '../plots/useGraphSettings.ts';
import { CheckItem } from './CheckItem.tsx';
import { changeSettings } from './settings.ts';

/** These menu items switch the outlines of all maps in R and Z. */
export function OutlineItems(): ReactNode {
  const settings = useGraphSettings();
  return (
    <>
      <CheckItem
        label="Plasma boundary on maps"
        checked={settings.boundaryOnMaps}
        onChange={(boundaryOnMaps) => changeSettings({ boundaryOnMaps })}
      />
      <CheckItem
        label="Limiter and vessel on maps"
        checked={settings.vesselOnMaps}
        onChange={(vesselOnMaps) => changeSettings({ vesselOnMaps })}
      />
    </>
  );
}
