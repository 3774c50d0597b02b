"""The pretrained models that revlsp downloads, each at the commit that its adapters fit."""

from revlsp_models.hub import BaseModel

ENGLISH = BaseModel(
    "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24"
)
MULTILINGUAL = BaseModel(
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    on_demand=True,
)
T5_SMALL = BaseModel("google-t5/t5-small", "df1b051c49625cf57a3d0d8d3863ed4d13564fe4")
T5_BASE = BaseModel("google-t5/t5-base", "a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1", on_demand=True)
