import { createElement, type ReactNode } from 'react';
import type { Workspace } from '../../model/api/workspaces.ts';
import { parseObject } from '../../model/jsonObject.ts';
import { WORKSPACE_ICONS } from './icons.ts';

const [DEFAULT_ICON] = WORKSPACE_ICONS.keys();

export function iconName(workspace?: Workspace): string {
  const { icon = '' } = parseObject(workspace?.preferences ?? null) as { icon?: string };
  return WORKSPACE_ICONS.has(icon) ? icon : DEFAULT_ICON;
}

export function WorkspaceIcon({
  workspace,
  size,
}: {
  workspace: Workspace;
  size: number;
}): ReactNode {
  return createElement(WORKSPACE_ICONS.get(iconName(workspace))!, { size, stroke: 1.75 });
}
