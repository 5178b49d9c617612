import { mount } from "./mount.js";
import "./styles/panels.css";
import "./styles/lanes.css";
import "./styles/inspector.css";
import { App } from "./app.js";

mount(<App />);
