import { mount } from "./mount.js";

// The styles of what follows build on those of `mount`.

import { CARGO_ID } from "../cargo.js";
import { Exported, unpack } from "./exported/exported.js";
import { Served } from "./served.js";

const packed = document.getElementById(CARGO_ID)?.textContent;
if (packed) void unpack(packed).then((cargo) => mount(<Exported cargo={cargo} />));
else mount(<Served />);
