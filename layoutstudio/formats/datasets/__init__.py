"""Labelled pictures: COCO, labelme, Pascal VOC and YOLO."""
