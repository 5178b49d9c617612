import { Writable } from "node:stream";
import { Box, render, Text, type TextProps } from "ink";
import type { ReactElement } from "react";
import type { Line, Tone } from "./line.js";
import { GUTTER, type Picture } from "./picture.js";

const STYLES: Record<Tone, TextProps> = {
  faint: { dimColor: true },
  strong: { bold: true },
  notice: { color: "yellow" },
  door: { color: "blueBright" },
  lock: { color: "red", bold: true },
  exit: { color: "green", bold: true },
  player: { color: "cyan", bold: true },
  friend: { color: "green", bold: true },
  foe: { color: "red", bold: true },
  item: { color: "yellow", bold: true },
  hazard: { color: "magenta", bold: true },
  goal: { color: "green", bold: true },
};

function Row({ line, styled }: { line: Line; styled: boolean }): ReactElement {
  const spans = line.map(({ text, tone }, i) => (
    <Text key={i} {...(styled && tone !== undefined ? STYLES[tone] : {})}>
      {text}
    </Text>
  ));
  return (
    <Box height={1} flexShrink={0}>
      <Text wrap="truncate">{spans}</Text>
    </Box>
  );
}

// biome-ignore-start lint/suspicious/noArrayIndexKey: bands, panes and rows are nothing but their positions
function Screen({ picture, styled }: { picture: Picture; styled: boolean }): ReactElement {
  return (
    <Box flexDirection="column">
      {picture.bands.map((panes, band) => (
        <Box key={band} columnGap={GUTTER}>
          {panes.map(({ width, height, lines }, pane) => (
            <Box key={pane} width={width} height={height} flexDirection="column" flexShrink={0}>
              {lines.map((line, row) => (
                <Row key={row} line={line} styled={styled} />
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
