import { render } from "preact";
import { App } from "./app.js";
import "./styles/base.css";
import "./styles/tables.css";
import "./styles/sample.css";

render(<App />, document.body);
