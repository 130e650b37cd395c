import { Group, SimpleGrid, Stack, Tabs, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { DASHES, type DashType } from '../../../plot/figure/style.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { TextField } from '../../components/fields/TextField.tsx';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { fieldsOf, type ImageTabProps } from './binding.ts';
import { ColourField, OptionField, Toggle } from './fields.tsx';
import { SeriesTab } from './SeriesTab.tsx';
import { SizeTab } from './SizeTab.tsx';

const FONT_SIZE = { min: 1, max: 100, step: 1 };
const MARGIN = { min: 0, max: 2000, step: 1, unit: 'px' };
const TEX_HINT = 'TeX goes between dollar signs, as in $\\beta_p$. Texts are for this export only.';

function LabelInput({
  label,
  name,
  placeholder,
  texts,
  onTexts,
}: ImageTabProps & {
  label: string;
  name: 'title' | 'x' | 'y' | 'value';
  placeholder?: string;
}): ReactNode {
  return (
    <TextField
      label={label}
      placeholder={placeholder}
      value={texts[name] ?? ''}
      onChange={(text) => onTexts({ ...texts, [name]: text })}
    />
  );
}

function CanvasTab(props: ImageTabProps): ReactNode {
  return (
    <SimpleGrid cols={2}>
      <ColourField
        label="Background color"
        {...fieldsOf(props, (state) => state.background)('color')}
      />
      <ColourField label="Font color" {...fieldsOf(props, (state) => state.font)('color')} />
      {(['top', 'bottom', 'left', 'right'] as const).map((side) => (
        <NumberField
          key={side}
          label={`Margin ${side}`}
          {...MARGIN}
          {...fieldsOf(props, (state) => state.margin)(side)}
        />
      ))}
      <NumberField
        label="Font size"
        {...FONT_SIZE}
        {...fieldsOf(props, (state) => state.font)('size')}
      />
    </SimpleGrid>
  );
}

function TitleTab(props: ImageTabProps): ReactNode {
  return (
    <>
      <Toggle label="Show title" {...fieldsOf(props, (state) => state.title)('show')} />
      <LabelInput {...props} label="Title text" name="title" placeholder={props.defaults?.title} />
      <Group grow align="flex-start">
        <NumberField
          label="Title font size"
          {...FONT_SIZE}
          {...fieldsOf(props, (state) => state.title.font)('size')}
        />
        <NumberField
          label="Room for the title"
          {...MARGIN}
          {...fieldsOf(props, (state) => state.margin)('titleTopBuffer')}
        />
      </Group>
      <Text size="xs" c="dimmed">
        {TEX_HINT}
      </Text>
    </>
  );
}

function GridTab(props: ImageTabProps): ReactNode {
  return (
    <>
      <Toggle label="Vertical lines" {...fieldsOf(props, (state) => state.grid)('vertical')} />
      <Toggle label="Horizontal lines" {...fieldsOf(props, (state) => state.grid)('horizontal')} />
      <Group grow align="flex-start">
        <ColourField label="Grid color" {...fieldsOf(props, (state) => state.grid)('color')} />
        <OptionField
          label="Dash type"
          options={Object.keys(DASHES) as DashType[]}
          {...fieldsOf(props, (state) => state.grid)('dashType')}
        />
      </Group>
    </>
  );
}

function AxesTab(props: ImageTabProps): ReactNode {
  const { defaults, texts, onTexts } = props;
  return (
    <>
      <LabelInput {...props} label="X axis label" name="x" placeholder={defaults?.x} />
      <LabelInput {...props} label="Y axis label" name="y" placeholder={defaults?.y} />
      {defaults?.value !== undefined && (
        <LabelInput {...props} label="Color bar label" name="value" placeholder={defaults.value} />
      )}
      {defaults?.hasAssumedUnit && (
        <Toggle
          label="Say “assumed” beside a unit that the file does not state"
          value={!texts.trustsUnits}
          onChange={(says) => onTexts({ ...texts, trustsUnits: !says })}
        />
      )}
      <Text size="xs" c="dimmed">
        The unit is added for you. {TEX_HINT}
      </Text>
    </>
  );
}

const TABS = Object.entries({
  Size: SizeTab,
  Canvas: CanvasTab,
  Title: TitleTab,
  Series: SeriesTab,
  Grid: GridTab,
  Axes: AxesTab,
});

export function ImageTabs(props: ImageTabProps): ReactNode {
  const [tab, setTab] = useState<string | null>('Size');
  return (
    <Tabs value={tab} keepMounted={false} onChange={(next) => allFieldsValid() && setTab(next)}>
      <Tabs.List grow mb="md">
        {TABS.map(([name]) => (
          <Tabs.Tab key={name} value={name} px="sm">
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {TABS.map(([name, Tab]) => (
        <Tabs.Panel key={name} value={name}>
          <Stack>
            <Tab {...props} />
          </Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
