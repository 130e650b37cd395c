import type { ReactNode } from 'react';
import { NotAvailable } from './NotAvailable.tsx';

export function OutsideWorkspace(): ReactNode {
  return <NotAvailable />;
}
