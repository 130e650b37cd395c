import { VisuallyHidden } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { configQuery } from '../api/site.ts';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { Loading } from '../components/Loading.tsx';
import { BuiltInNotebook } from './BuiltInNotebook.tsx';
import { LabJupyter } from './LabJupyter.tsx';
import classes from './notebook.module.css';
import { NOTEBOOK_PATH } from './useNotebookAddress.ts';

export default function NotebookPage(): ReactNode {
  const [path] = useLocation();
  useDocumentTitle(path.startsWith(NOTEBOOK_PATH) ? 'Jupyter · Separatrix' : '');
  const { data, error, refetch } = useQuery(configQuery);
  if (!data) {
    if (!error) return <Loading />;
    return <LoadFailure title="The notebook could not start" error={error} onRetry={refetch} />;
  }
  const { notebook } = data;
  return (
    <div className={classes.page}>
      <VisuallyHidden component="h1">Jupyter</VisuallyHidden>
      {notebook.external ? <LabJupyter url={notebook.url!} /> : <BuiltInNotebook {...notebook} />}
    </div>
  );
}
