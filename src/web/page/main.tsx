import { CARGO_ID } from "../cargo.js";
// The styles of what follows build on those of `mount`.
import { Exported, unpack } from "./exported/exported.js";
import { mount } from "./mount.js";
import { Served } from "./served.js";

const packed = document.getElementById(CARGO_ID)?.textContent;
if (packed) void unpack(packed).then((cargo) => mount(<Exported cargo={cargo} />));
else mount(<Served />);
