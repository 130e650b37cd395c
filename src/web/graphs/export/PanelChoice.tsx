import { Checkbox, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { letterOf } from '../../../plot/export/letteredRequest.ts';
import { MAX_PANELS } from '../../../plot/wall/grid.ts';
import classes from './export.module.css';

interface PanelChoiceProps {
  names: string[];
  /** The indices of the chosen names, in the order of their letters. */
  chosen: number[];
  onChange: (chosen: number[]) => void;
}

export function PanelChoice({ names, chosen, onChange }: PanelChoiceProps): ReactNode {
  return (
    <Checkbox.Group
      label="Panels"
      description="They are lettered in the order in which you tick them."
      value={chosen.map(String)}
      onChange={(values) => onChange(values.map(Number))}
    >
      <div className={classes.panels}>
        {names.map((name, index) => {
          const place = chosen.indexOf(index);
          return (
            <div key={index} className={classes.panel}>
              <Checkbox
                value={String(index)}
                label={name}
                disabled={place < 0 && chosen.length >= MAX_PANELS}
              />
              <Text size="sm" c="dimmed">
                {place >= 0 && `(${letterOf(place)})`}
              </Text>
            </div>
          );
        })}
      </div>
    </Checkbox.Group>
  );
}
