import { mount } from "./mount.js";

// The styles of what follows build on those of `mount`.

import { BUNDLE_ID } from "../page-bundle.js";
import { Exported, unpack } from "./exported/exported.js";
import { Served } from "./served.js";

const packed = document.getElementById(BUNDLE_ID)?.textContent;
if (packed) void unpack(packed).then((bundle) => mount(<Exported bundle={bundle} />));
else mount(<Served />);
