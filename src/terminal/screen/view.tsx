import { Writable } from "node:stream";
import { Box, render, Text } from "ink";
import type { ReactElement } from "react";
import { painted } from "./paint.js";
import { GUTTER, type Picture } from "./picture.js";

// biome-ignore-start lint/suspicious/noArrayIndexKey: bands, panes and rows are nothing but their positions
function Screen({ picture, styled }: { picture: Picture; styled: boolean }): ReactElement {
  return (
    <Box flexDirection="column">
      {picture.bands.map((panes, band) => (
        <Box key={band} columnGap={GUTTER}>
          {panes.map(({ width, height, lines }, pane) => (
            <Box key={pane} width={width} height={height} flexDirection="column" flexShrink={0}>
              {lines.map((line, row) => (
                <Box key={row} height={1} flexShrink={0}>
                  <Text wrap="truncate">{painted(line, styled)}</Text>
                </Box>
              ))}
            </Box>
          ))}
        </Box>
      ))}
    </Box>
  );
}
// biome-ignore-end lint/suspicious/noArrayIndexKey: as above

export interface View {
  /** The picture as rows of text with their escape sequences. */
  rowsOf(picture: Picture, columns: number): string[];
  close(): void;
}

/**
 * ink renders into memory, in the mode in which it hands over each whole frame at once. Left to write to the terminal,
 * it would clear the screen and the scrollback for every full-height frame, and draw nothing where CI is set.
 */
export function openView(styled: boolean): View {
  let frame = "";
  const write = (chunk: string, _encoding: string, done: () => void): void => {
    frame = chunk;
    done();
  };
  const sink = Object.assign(new Writable({ decodeStrings: false, write }), { columns: 80 });
  const ink = render(null, {
    stdout: sink as NodeJS.WriteStream,
    debug: true,
    patchConsole: false,
    isScreenReaderEnabled: false,
  });
  return {
    rowsOf(picture, columns) {
      sink.columns = columns;
      ink.rerender(<Screen picture={picture} styled={styled} />);
      return frame.split("\n");
    },
    close: () => ink.unmount(),
  };
}
