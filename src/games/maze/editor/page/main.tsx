import { messageOf } from "../../../../core/errors.js";
import { mount } from "../../../../views/web/page/mount.js";
import type { Opening } from "../protocol.js";
import { ask } from "./api.js";
import { Editor } from "./editor.js";
import { Workspace } from "./workspace.js";
import "./editor.css";

async function start(): Promise<void> {
  const opening: Opening = await (await ask("level")).json();
  const workspace = await new Workspace(opening).open();
  addEventListener("beforeunload", (event) => workspace.isAtRisk && event.preventDefault());
  mount(<Editor {...{ opening, workspace }} />);
}

start().catch((error) => mount(<p className="waiting">{messageOf(error)}</p>));
