import "../portrait/portrait.css";
import { cropPictureField } from "../portrait/field";

for (const field of document.querySelectorAll<HTMLElement>(".portrait-field")) cropPictureField(field);
