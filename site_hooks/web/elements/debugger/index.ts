import "./debugger";
import "./debugger.css";
import "./be-the-model";
