import { solve } from "gridmove";

onmessage = ({ data }) => postMessage(solve(data).cost);
