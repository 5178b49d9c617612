import type { ReactElement } from "react";
import { RECORDING_PATH, SOCKET_PATH } from "../protocol.js";
import { SchedulerLink, SchedulerPage } from "../scheduler/scheduler.js";
import { useAddress } from "./address.js";
import { Play } from "./play/play.js";
import type { Link } from "./play/use-stage.js";

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;

/** The page of `--web`, whose stage is in the server. */
export function Served(): ReactElement {
  // `warren explore --web` has no run to go back to.
  const isAlone = new URLSearchParams(location.search).has("scheduler");
  if (useAddress().params.has("scheduler") || isAlone) return <SchedulerPage home={isAlone ? undefined : "#"} />;
  return (
    <Play
      link={socketLink}
      isServed
      recordingUrl={RECORDING_PATH + location.search}
      menu={(run) => run.schedulable && <SchedulerLink />}
    />
  );
}

/** Keeps a socket to the server open, until the run has failed. */
const socketLink: Link = (receive, lost) => {
  let socket: WebSocket;
  let retryMs = FIRST_RETRY_MS;
  let [failed, closed] = [false, false];
  const connect = (): void => {
    if (closed) return;
    socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}${location.search}`);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "update") [retryMs, failed] = [FIRST_RETRY_MS, message.failure !== null];
      receive(message);
    };
    socket.onclose = () => {
      lost();
      if (!failed) setTimeout(connect, retryMs);
      retryMs = Math.min(2 * retryMs, SLOWEST_RETRY_MS);
    };
  };
  connect();
  return {
    send: (request) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(request)),
    close() {
      closed = true;
      socket.close();
    },
  };
};
