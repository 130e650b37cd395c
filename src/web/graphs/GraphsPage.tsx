import { Affix, Button, Skeleton } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { queryClient } from '../api/queryClient.ts';
import { LoadFailure } from '../components/LoadFailure.tsx';
import { PageHeader } from '../components/PageHeader.tsx';
import { stage } from '../plots/stage.ts';
import { useGraphSettings } from '../plots/useGraphSettings.ts';
import { useWorkspace } from '../shell/workspaceContext.ts';
import { isInDoubt, isMapped, movedTo, shownGraphs } from './arrangement.ts';
import { cardsOf, type Card } from './cards.ts';
import { CustomizeDrawer } from './drawer/CustomizeDrawer.tsx';
import { NoFilesSelected, NoGraphsShown } from './EmptyStates.tsx';
import { FigureButton } from './export/ExportButtons.tsx';
import { usePageFormulas } from './formulas/pageFormulas.ts';
import { FrameTimes } from './FrameTimes.tsx';
import { GraphDialogs } from './GraphDialogs.tsx';
import { GraphGrid } from './GraphGrid.tsx';
import classes from './graphs.module.css';
import { usePageState } from './pageState.ts';
import { pageTransport } from './playback/pageTransport.ts';
import { usePlaybackKeys } from './playback/usePlaybackKeys.ts';
import { useFileSelection, useGraphs } from './queries.ts';
import { SavedViews, useAwaitsView, ViewsButton } from './savedViews/SavedViews.tsx';
import { changeLayout, useLayout } from './settings.ts';
import { Toolbar, WallButtons } from './Toolbar.tsx';
import { UnmappedGraphs } from './UnmappedGraphs.tsx';
import { playback } from './view/playback.ts';
import { setGraphs, useView } from './view/store.ts';
import { useViewAddress } from './view/useViewAddress.ts';
import { useScrollKept } from './wall/navigation.ts';
import { wallTransport } from './wall/timeline.ts';
import { WallView } from './wall/WallView.tsx';

const FLOATING_BUTTON_SCROLL = 60;
const INFO =
  'Select files to plot them together. In a plot, drag to zoom, Shift-drag to pan and double-click to reset. The wheel zooms with Ctrl held, or once the plot is clicked.';

function CustomizeButton(): ReactNode {
  return (
    <Button
      leftSection={<IconAdjustmentsHorizontal size={18} />}
      onClick={() => usePageState.setState({ drawerOpen: true })}
    >
      Customize Graphs
    </Button>
  );
}

function FloatingButton({ isWanted }: { isWanted: boolean }): ReactNode {
  // Reading scrollY while rendering would force a layout of the page.
  const [scrolled, setScrolled] = useState(false);
  useWindowEvent('scroll', () => setScrolled(scrollY > FLOATING_BUTTON_SCROLL));
  return (
    isWanted &&
    scrolled && (
      <Affix position={{ bottom: 16, right: 24 }} zIndex={90}>
        <CustomizeButton />
      </Affix>
    )
  );
}

export default function GraphsPage(): ReactNode {
  const workspaceId = useWorkspace().id;
  useViewAddress(workspaceId);
  const { linkCursor: isLinked, linkZoom } = useGraphSettings();
  const showsWall = useView((state) => state.wall !== undefined && state.fileIds.length > 0);
  // The wall has one transport bar, and so one time.
  const linkCursor = isLinked || showsWall;
  usePlaybackKeys(
    () => (showsWall ? wallTransport() : pageTransport({ linkCursor, linkZoom })),
    !showsWall,
  );
  useScrollKept(showsWall);
  useEffect(() => {
    stage().animate(playback({ linkCursor, linkZoom }));
    return () => stage().animate(undefined);
  }, [linkCursor, linkZoom]);

  const { drawerOpen, pinned, filter, showsFrameTimes } = usePageState();
  const layout = useLayout();
  const awaitsView = useAwaitsView();
  const { graphs: stored, error: graphsError } = useGraphs(workspaceId);
  const selection = useFileSelection(workspaceId);
  const files = selection.selected;
  const formulas = usePageFormulas(workspaceId, files);
  const graphs = useMemo(() => stored && [...stored, ...formulas], [stored, formulas]);
  const shown = useMemo(
    () => (graphs && files ? shownGraphs(graphs, files, layout, filter) : []),
    [graphs, files, layout, filter],
  );
  const { mapped, doubted, unmapped } = useMemo(() => {
    const selected = files ?? [];
    const others = shown.filter((graph) => !isMapped(graph, selected));
    const inDoubt = others.filter((graph) => isInDoubt(graph, selected));
    return {
      mapped: shown
        .filter((graph) => !others.includes(graph))
        .flatMap((graph) => cardsOf(graph, selected)),
      doubted: inDoubt,
      unmapped: [...inDoubt, ...others.filter((graph) => !inDoubt.includes(graph))],
    };
  }, [shown, files]);
  useEffect(() => setGraphs(graphs ?? []), [graphs]);

  function content(): ReactNode {
    const error = graphsError ?? selection.error;
    if (error && !(graphs && files)) {
      return (
        <LoadFailure
          title="The graphs could not be loaded"
          error={error}
          onRetry={() => queryClient.invalidateQueries()}
        />
      );
    }
    if (!graphs || !files || awaitsView)
      return <Skeleton h={360} role="status" aria-label="Loading graphs" />;
    if (files.length === 0) return <NoFilesSelected />;
    // The cards are left out beneath the wall, so that they hold no data and draw nothing.
    const grid = (cards: Card[]): ReactNode =>
      !showsWall && (
        <GraphGrid
          graphs={cards}
          files={files}
          layout={layout}
          onMove={(graphId, targetId) =>
            changeLayout({ graphOrder: movedTo(graphs, layout.graphOrder, graphId, targetId) })
          }
        />
      );
    return (
      <>
        <Toolbar />
        {showsWall && <WallView graphs={graphs} files={files} />}
        {shown.length === 0 && <NoGraphsShown />}
        {grid(mapped)}
        <UnmappedGraphs
          count={unmapped.length}
          doubtCount={doubted.length}
          fileCount={files.length}
          isAll={mapped.length === 0}
        >
          {grid(unmapped)}
        </UnmappedGraphs>
        <GraphDialogs files={files} />
      </>
    );
  }

  return (
    <div className={classes.page} data-pinned={(drawerOpen && pinned) || undefined}>
      <PageHeader
        title="Graphs"
        info={INFO}
        actions={
          <>
            <ViewsButton />
            {!!files?.length && <WallButtons cards={mapped} />}
            {!!files?.length && <FigureButton cards={mapped} files={files} />}
            <CustomizeButton />
          </>
        }
      />
      <SavedViews graphs={graphs} shown={shown} files={files} />
      {content()}
      <FloatingButton isWanted={layout.showFloatingSettingsButton && !drawerOpen && !showsWall} />
      {showsFrameTimes && <FrameTimes />}
      {!showsWall && (
        <CustomizeDrawer
          graphs={graphs ?? []}
          shown={shown}
          available={selection.available ?? []}
          selected={files ?? []}
        />
      )}
    </div>
  );
}
